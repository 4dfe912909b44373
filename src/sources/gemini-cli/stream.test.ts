import { expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";

const line = (type, more = {}) => ({ type, timestamp: "2026-01-01T00:00:00Z", ...more });
const run = (session_id, content) => [
  line("init", { session_id, model: "m" }),
  line("message", { role: "user", content }),
];
const read = async (...records) => (await readOne({ "out.jsonl": [...run("s", "go"), ...records] })).model;

test.each([
  line("error", { severity: "error", message: "No quota." }),
  line("result", { status: "error", error: { type: "Quota", message: "No quota." } }),
])("a failure in the $type line ends the turn", async (record) => {
  const model = await read(record);
  expect([outline(model), model.trajectories[0].turnEndReason]).toEqual([["human: go", "error: No quota."], "error"]);
});

test.each([
  ["No such file.", "failed"],
  ["Tool execution denied by policy.", "refused"],
])("the error %j is %s", async (message, failure) => {
  const model = await read(
    line("tool_use", { tool_id: "c", tool_name: "glob", parameters: {} }),
    line("tool_result", { tool_id: "c", status: "error", output: "", error: { message } }),
  );
  expect(outline(model)[2]).toBe(`tool: glob ${failure} ${message}`);
});

test("runs are joined by their session, and their tokens add up, thoughts included", async () => {
  const end = line("result", { status: "success", stats: { input_tokens: 10, output_tokens: 2, total_tokens: 15 } });
  const readings = await readFiles({
    "out.jsonl": [...run("s", "a"), end, ...run("s", "b"), end, ...run("t", "c"), end],
  });
  expect(readings.map(({ model }) => [model.sessions[0].id, outline(model), model.trajectories[0].usage])).toEqual([
    ["s", ["human: a", "human: b"], { inputTokens: 20, outputTokens: 10 }],
    ["t", ["human: c"], { inputTokens: 10, outputTokens: 5 }],
  ]);
});

test.each([
  [line("error", { severity: "warning", message: "Slow." }), "noise"],
  ...["message", "tool_use", "tool_result"].map((type) => [line(type), "damaged"]),
  [line("telepathy"), "unknown"],
])("%j is counted as %s, and adds no message", async (record, fate) => {
  const model = await read(record);
  expect([model.ledger[fate], outline(model)]).toEqual([1, ["human: go"]]);
});
