import { expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";

const run = (id, type, fields = {}) => ({
  id,
  trace_id: "t",
  name: id,
  run_type: type,
  start_time: "2026-03-02T08:00:00",
  ...fields,
});
const inputs = { messages: [{ role: "user", content: "hi" }] };
const answer = { role: "assistant", content: "hello" };
const call = (outputs = {}) => run("m", "llm", { inputs, outputs: { ...answer, ...outputs } });
const read = async (...records) => (await readOne({ "a.jsonl": records })).model;

test.each(["chain", "retriever", "embedding", "prompt", "parser"])("an inner %s run is plumbing", async (type) => {
  const fields = { parent_run_id: "root", inputs, outputs: { ...answer, content: "other" }, prompt_tokens: 500 };
  const model = await read(call(), run("x", type, fields));
  expect(outline(model)).toEqual(["human: hi", "model: hello"]);
  expect([model.trajectories[0].usage, model.ledger.noise]).toEqual([undefined, 1]);
});

// biome-ignore format: one case a line
test.each([
  [{ usage_metadata: { input_tokens: 90, output_tokens: 20, input_token_details: { cache_read: 50, cache_creation: 30 } } }],
  [{ usage: { input_tokens: 10, output_tokens: 20, cache_read_input_tokens: 50, cache_creation_input_tokens: 30 } }],
])("the input of %j holds the cache once", async (outputs) => {
  expect((await read(call(outputs))).trajectories[0].usage).toEqual({
    inputTokens: 90,
    outputTokens: 20,
    cacheReadTokens: 50,
    cacheWriteTokens: 30,
  });
});

test("a text model has prompts and generations", async () => {
  const outputs = { generations: [[{ text: "red", generation_info: { finish_reason: "length" } }]] };
  const model = await read(run("m", "llm", { inputs: { prompts: ["Roses are"] }, outputs }));
  expect([outline(model), model.trajectories[0].turnEndReason]).toEqual([["human: Roses are", "model: red"], "limit"]);
});

test.each([
  [{ runs: [] }, { noise: 1 }],
  [{ run_type: "llm" }, { damaged: 1 }],
  [{ operation: "feedback" }, { unknown: 1 }],
])("%j counts as %j", async (record, ledger) => {
  expect((await read(call(), record)).ledger).toMatchObject({ total: 2, mapped: 1, ...ledger });
});

test("the provider's own usage supplies the cache that a wrapper dropped", async () => {
  const usage = { prompt_tokens: 90, completion_tokens: 2, prompt_cache_hit_tokens: 64 };
  const model = await read({
    ...call({ usage, usage_metadata: { input_tokens: 90, output_tokens: 2 } }),
    total_cost: "0.5",
  });
  expect(model.trajectories[0].messages[1].usage).toMatchObject({
    inputTokens: 90,
    cacheReadTokens: 64,
    statedCostUsd: 0.5,
  });
});
