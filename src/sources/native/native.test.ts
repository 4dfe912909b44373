import { expect, test } from "vitest";
import { outline, readFiles, readOne, readPath, sample } from "../../../test/support.js";
import { asLintable } from "../../analysis/lint/linter.js";

const user = { type: "message", role: "user", content: "Go." };
const call = (fields = {}) => ({ type: "tool_call", call_id: "a", name: "get", ...fields });
const result = (fields = {}) => ({ type: "tool_result", call_id: "a", ...fields });
const readSteps = (...steps) => readOne({ "trace.json": { steps } });
const partsOf = ({ model }) => model.trajectories[0].messages.flatMap(({ parts }) => parts);

test("every step keeps its position, and what has no field is in attributes", async () => {
  const reading = await readOne(sample("native/loan.json"));
  const parts = partsOf(reading);
  expect(parts.map(({ loc }) => loc.pointer)).toEqual([0, 1, 2, 3, 4, 5, 6].map((index) => `/steps/${index}`));
  expect(parts[2].attributes).toEqual({
    schema: { type: "object" },
    meta: { model: "m1", tokens_in: 90, tokens_out: 12 },
  });
  expect(parts[4].attributes).toEqual({ content: { due: "2026-05-02" }, status: "ok", source: { span_id: "s4" } });
  const [{ attributes, usage, messages }] = reading.model.trajectories;
  expect([attributes, usage.inputTokens, messages.length]).toEqual([{ final: { renewed: false } }, 90, 6]);
  expect(messages[1].timestamp).toBe("2026-05-28T20:26:40.000Z");
});

test("lines and lists give a result for each trace", async () => {
  const ids = (readings) => readings.map(({ inspection }) => inspection.session);
  expect(ids(await readPath(sample("native/runs.jsonl")))).toEqual(["weather-1", "weather-2"]);
  expect(ids(await readFiles({ "a.json": [1, 2].map((run_id) => ({ run_id, steps: [user] })) }))).toEqual(["1", "2"]);
});

test.each([
  [{ status: "ERROR" }, true],
  [{ status: "ok", http_status: " 404" }, true],
  [{ error: { code: 1 } }, true],
  [{ status: "OK", error: "" }, false],
  [{ error: false, http_status: 200 }, undefined],
  [{ error: {}, content: "Error: no" }, undefined],
])("the result %j has isError %s", async (fields, isError) => {
  expect(partsOf(await readSteps(call(), result(fields)))[1].isError).toBe(isError);
});

test.each([
  [{}, [{}, undefined, undefined]],
  [{ args: [] }, [{}, undefined, undefined]],
  [{ args: {}, raw_text: '{"n":1}' }, [{ n: 1 }, '{"n":1}', undefined]],
  [{ args: { n: 2 }, raw_text: "n=2" }, [{ n: 2 }, "n=2", undefined]],
  [{ raw_text: '{"n":' }, [undefined, '{"n":', true]],
  [{ args: {}, args_unavailable: "redacted" }, [undefined, undefined, undefined]],
])("the arguments of %j", async (fields, expected) => {
  const [part] = partsOf(await readSteps(call(fields)));
  expect([part.arguments, part.rawArguments, part.malformed]).toEqual(expected);
});

test("a result goes to the nearest call with its id, and a tool message answers none", async () => {
  const aside = { type: "message", role: "tool", content: "aside" };
  const { model, inspection } = await readSteps(call(), call({ name: "put" }), aside, result({ content: "done" }));
  expect(outline(model)).toEqual(["model: get({})", "model: put({})", "harness user: aside", "tool: put gave done"]);
  expect([inspection.verdict, model.trajectories[0].messages[2].attributes]).toEqual(["ok", { role: "tool" }]);
});

test.each([
  [call({ args: [1] }), "damaged-records"],
  [call({ name: undefined }), "damaged-records"],
  [result({ call_id: undefined }), "damaged-records"],
  [{ type: "message" }, "damaged-records"],
  [{ type: "message", role: "critic" }, "unknown-records"],
  [{ type: "thought" }, "unknown-records"],
])("the step %j is reported with its place", async (step, code) => {
  const { inspection } = await readSteps(user, step);
  expect(inspection.reasons.map((reason) => [reason.code, reason.loc.pointer])).toEqual([[code, "/steps/1"]]);
});

test.each([
  [{ type: "message", role: "assistant", body: "Hi" }, "body"],
  [{ ...user, thought: "The user wants a list." }, "thought"],
  [call({ params: { n: 1 } }), "params"],
  [call({ args: {}, raw: '{"n":1}' }), "raw"],
  [result({ value: "7" }), "value"],
])("the step %j has content under an unknown key, and is still linted", async (step, type) => {
  const reading = await readSteps(user, step);
  expect(reading.inspection).toMatchObject({
    verdict: "partial",
    ledger: { unknownTypes: [{ level: "field", type }] },
  });
  expect(asLintable(reading)).toHaveProperty("model");
});
