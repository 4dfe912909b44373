import { expect, test } from "vitest";
import { jsonl, outline, readFiles, readOne, sample } from "../../../test/support.js";

const run = (id, type, fields) => ({ id, name: id, run_type: type, start_time: "2026-03-02T08:00:00", ...fields });
const inputs = { messages: [{ role: "user", content: "hi" }] };
const outputs = {
  model: "gpt-4.1",
  choices: [{ message: { role: "assistant", content: "hello" } }],
  usage: { prompt_tokens: 5, completion_tokens: 2 },
};
const usages = (model) =>
  model.trajectories[0].messages.flatMap(({ usage }) => (usage ? [[usage.inputTokens, usage.outputTokens]] : []));

test("posts and patches are merged, and what chains repeat counts once", async () => {
  const { model } = await readOne(sample("langsmith/operations.jsonl"));
  expect(outline(model)).toEqual([
    "human: Is A-17 in stock?",
    'model: stock({"sku":"A-17"})',
    "tool: stock gave 12",
    "model: Yes, 12 are left.",
  ]);
  expect(usages(model).join(" ")).toBe("50,9 70,6");
  expect(model.agents[0].model).toBe("gpt-4.1-2025-04-14");
  expect(model.tools.map(({ inputSchema }) => inputSchema.required)).toEqual([["sku"]]);
  expect(model.ledger).toMatchObject({ total: 8, mapped: 8 });
});

const whole = run("m", "llm", { inputs, outputs });
// biome-ignore format: one case a line
test.each([
  ["a list", [whole]],
  ["a page", { runs: [whole, whole] }],
  ["a tree", run("root", "chain", { inputs: {}, child_runs: [whole] })],
  ["a batch whose patch has no id", { post: [run("m", "llm", { inputs, outputs: {}, start_time: 1772438400000 })], patch: [{ dotted_order: "20260302T080000000001Zm", outputs }] }],
  ["a patch before its post", [{ operation: "patch", id: "m", outputs }, run("m", "llm", { inputs, outputs: {} })]],
  ["the CLI's export", { ...whole, id: undefined, run_id: "m", outputs: { choices: outputs.choices }, token_usage: outputs.usage }],
])("%s", async (_, content) => {
  const { model, inspection } = await readOne({ "runs.json": content });
  expect([inspection.source, inspection.verdict]).toEqual(["langsmith", "ok"]);
  expect(outline(model)).toEqual(["human: hi", "model: hello"]);
  expect(usages(model)).toEqual([[5, 2]]);
});

test("interleaved traces are told apart by their parents, and a damaged line reaches a ledger", async () => {
  const roots = ["a", "b"].map((id) => run(id, "chain", { inputs }));
  const calls = ["a", "b"].map((id) => run(`${id}1`, "llm", { inputs, outputs, parent_run_id: id }));
  const readings = await readFiles({ "runs.jsonl": `${jsonl([...roots, ...calls])}{"id":` });
  expect(readings.map(({ model }) => [model.sessions[0].id, model.ledger.total, model.ledger.damaged])).toEqual([
    ["a", 2, 0],
    ["b", 3, 1],
  ]);
});

test("a patch without its post, and a run of a new type, are not passed over", async () => {
  const others = [{ operation: "patch", id: "x", trace_id: "m" }, run("y", "novel", { trace_id: "m" })];
  const { model } = await readOne({ "runs.jsonl": [whole, ...others] });
  expect(model.ledger).toMatchObject({ total: 3, damaged: 1, unknown: 1 });
});

test("without a model run the root tells the conversation, and a tool run its failure", async () => {
  const messages = [
    { type: "human", content: "hi" },
    { type: "ai", content: "", tool_calls: [{ id: "c1", name: "find", args: { q: 1 } }] },
    { type: "tool", content: "no index", tool_call_id: "c1" },
  ];
  const tool = run("find", "tool", { parent_run_id: "root", inputs: { q: 1 }, error: "no index" });
  const { model } = await readOne({ "runs.jsonl": [run("root", "chain", { inputs, outputs: { messages } }), tool] });
  expect(outline(model)).toEqual(["human: hi", 'model: find({"q":1})', "tool: find failed no index"]);
});
