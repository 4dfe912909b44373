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
