import { expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";

const read = (step) => readOne({ "a.json": { trace_id: "t", goal: "go", steps: [step] } });

test("a call with no observation and no error has no result", async () => {
  const { model } = await read({ action_type: "tool_call", tool_name: "ring", arguments: {} });
  expect(outline(model)).toEqual(["human: go", "model: ring({})"]);
});

test("a call without a tool's name is damage", async () => {
  const { inspection } = await read({ action_type: "tool_call", observation: "rang" });
  expect(inspection.reasons).toMatchObject([{ code: "damaged-records", loc: { pointer: "/steps/0" } }]);
});

test("each item of a YAML list is a trace, with its own lines", async () => {
  const item = (id) => `- trace_id: ${id}\n  goal: find ${id}\n  steps: []\n`;
  const readings = await readFiles({ "a.yaml": item("a") + item("b") });
  expect(readings.map(({ model }) => [outline(model), model.trajectories[0].messages[0].loc.line])).toEqual([
    [["human: find a"], 2],
    [["human: find b"], 5],
  ]);
});

test.each([
  [[1, 2, 4], ["/steps/2"]],
  [["0", "2"], ["/steps/1"]],
  [[1, "1.1", "2a", null, 4], []],
  [[10, 20, 40], []],
  [["s1", "s3"], []],
])("the step ids %j have gaps at %j", async (ids, places) => {
  const steps = ids.map((step_id) => ({ step_id, action_type: "reply", observation: "Hello." }));
  const { model } = await readOne({ "a.json": { trace_id: "t", steps } });
  expect(model.losses.map(({ loc }) => loc.pointer)).toEqual(places);
});
