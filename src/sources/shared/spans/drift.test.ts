import { expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../../test/support.js";

const PROSE = "What is the time?";
const hi = { role: "user", content: "hi" };
const ids = { trace_id: "t", span_id: "1" };
const chat = (attributes, more = {}) => ({
  ...ids,
  attributes: { "gen_ai.operation.name": "chat", ...attributes },
  ...more,
});
const answering = (...parts) =>
  chat({ "gen_ai.input.messages": [hi], "gen_ai.output.messages": [{ role: "assistant", parts }] });
const llm = (attributes) => ({
  ...ids,
  attributes: { "openinference.span.kind": "LLM", "input.value": "hi", ...attributes },
});
const generation = (more) => ({
  id: "1",
  traceId: "t",
  type: "GENERATION",
  startTime: "2026-01-01T00:00:00Z",
  ...more,
});
const run = (more) => ({
  id: "1",
  trace_id: "t",
  dotted_order: "20260101T000000Z1",
  run_type: "llm",
  inputs: { messages: [hi] },
  ...more,
});
const other = { trace_id: "t", span_id: "2" };
const read = async (...records) => (await readOne({ "a.jsonl": records })).model;
const driftIn = async (...records) => (await readFiles({ "a.jsonl": records }))[0].inspection.ledger.unknownTypes;

// biome-ignore format: one case a line
test.each([
  ["body", [answering({ type: "text", body: "42" })]],
  ["params", [answering({ type: "tool_call", name: "add", params: { n: 1 } })]],
  ["aside", [chat({ "gen_ai.input.messages": [{ ...hi, aside: PROSE }] })]],
  ["gen_ai.reply", [chat({ "gen_ai.input.messages": [hi], "gen_ai.reply": PROSE })]],
  ["gen_ai.history", [chat({ "gen_ai.history": JSON.stringify([hi]), "gen_ai.output.messages": "a" })]],
  ["gen_ai.instructions", [chat({ "gen_ai.instructions": PROSE, "gen_ai.input.messages": [hi], "gen_ai.output.messages": "a" })]],
  ["gen_ai.tool.output", [{ ...ids, attributes: { "gen_ai.tool.name": "add", "gen_ai.tool.output": PROSE } }]],
  ["body", [chat({ "gen_ai.prompt.0.role": "user", "gen_ai.prompt.0.body": "hi" })]],
  ["body", [chat({}, { events: [{ name: "gen_ai.user.message", attributes: { body: "hi" } }] })]],
  ["message.body", [llm({ "llm.output_messages.0.message.body": "42" })]],
  ["fields", [answering(), { ...other, fields: { prompt: PROSE } }]],
  ["textValue", [answering(), { ...other, attributes: [{ key: "gen_ai.prompt", value: { textValue: "hi" } }] }]],
  ["items", [answering(), { resourceSpans: [{ scopeSpans: [{ items: [{ prompt: PROSE }] }] }] }]],
  ["blocks", [chat({ "gen_ai.input.messages": [{ role: "user", blocks: [{ type: "text", content: "hi" }] }] })]],
  ["gen_ai.tool.args", [{ ...ids, attributes: { "gen_ai.tool.name": "add", "gen_ai.tool.args": '{"n":1}' } }]],
  ["updates", [{ post: [run({})], updates: [{ outputs: { text: "a" } }] }]],
  ["items", [{ trace: { id: "t", observations: [generation({ input: [hi] })] }, items: [{ output: "a" }] }]],
  ["completion", [generation({ input: [hi], completion: PROSE })]],
  ["response", [run({ response: { text: "a" } })]],
  ["answers", [run({ outputs: { answers: [[{ message: { type: "ai", content: "a" } }]] } })]],
])("content under %s is drift, case %#", async (type, records) => {
  expect(await driftIn(...records)).toMatchObject([{ level: "field", type }]);
});

// biome-ignore format: one case a line
test.each([
  chat({ "gen_ai.agent.description": PROSE, "logfire.msg": PROSE, "gen_ai.response.id": "r1" }),
  chat({ "gen_ai.input.messages": [hi], "gen_ai.output.messages": "a", "app.note": PROSE }),
  chat({}, { events: [{ name: "gen_ai.user.message", attributes: { "gen_ai.system": "openai" } }] }),
  llm({ "llm.input_messages.0.message.content": PROSE, "input.value": PROSE }),
  generation({ input: [hi], metadata: { note: PROSE } }),
])("a span that holds no other conversation has not drifted, case %#", async (record) => {
  expect(await driftIn(record)).toEqual([]);
});

test("the numbered texts of a message are its content", async () => {
  const model = await read(
    llm({ "llm.output_messages.0.message.content.0": "a", "llm.output_messages.0.message.content.1": "b" }),
  );
  expect(outline(model)).toEqual(["human: hi", "model: a | b"]);
});

test.each([
  ["below the top of its trace", { ...other, span_id: "3", parent_span_id: "2" }, "partial"],
  ["where the top was not exported", { ...other, span_id: "3" }, "ok"],
])("a model call whose parent is missing %s", async (_, neighbour, verdict) => {
  const call = { ...answering({ type: "text", content: "a" }), parent_span_id: "gone" };
  expect((await readOne({ "a.jsonl": [other, neighbour, call] })).inspection.verdict).toBe(verdict);
});
