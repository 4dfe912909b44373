import { expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";

const span = (id, kind, attributes, more = {}) => ({
  trace_id: "t",
  span_id: String(id),
  start_time: id,
  attributes: { "openinference.span.kind": kind, ...attributes },
  ...more,
});
const says = (role, content) => ({ message: { role, content } });
const llm = (id, input_messages, output, more = {}) =>
  span(id, "LLM", { llm: { input_messages, output_messages: [output] } }, more);
const hi = says("user", "hi");
const tool_call = { id: "c", function: { name: "add", arguments: '{"n":1}' } };
const read = async (...spans) => (await readOne({ "a.jsonl": spans })).model;

// biome-ignore format: one case a line
test.each([
  [{ message_content: { type: "image", image: { image: { url: "a.png" } } } }, { partType: "image", uri: "a.png" }],
  [{ message_content: { type: "audio", audio: { audio: { url: "a.wav" } } } }, { partType: "file", uri: "a.wav" }],
  [{ message_content: { type: "reasoning", encrypted_content: "s" } }, { partType: "reasoning", content: "", signature: "s" }],
  [{ message_content: { type: "tool_use" }, tool_call }, { callId: "c", toolName: "add", arguments: { n: 1 } }],
])("the block %j, before the message's plain text", async (block, part) => {
  const model = await read(llm(1, [hi], { message: { role: "assistant", contents: [block], content: "a" } }));
  expect(model.trajectories[0].messages[1].parts).toMatchObject([part, { content: "a" }]);
});

test("an older function call, and its result by name", async () => {
  const asks = { message: { role: "assistant", function_call_name: "add", function_call_arguments_json: '{"n":1}' } };
  const gave = { message: { role: "function", name: "add", content: "2" } };
  const model = await read(llm(1, [hi, asks, gave], says("assistant", "two")));
  expect(outline(model)).toEqual(["human: hi", 'model: add({"n":1})', "tool: add gave 2", "model: two"]);
});

test("what smolagents retells of a call and its result is no person's or model's", async () => {
  const code = says("assistant", "add(1)");
  const retold = [says("tool-call", "Called add"), says("tool-response", "Got 2")];
  const model = await read(llm(1, [hi], code), llm(2, [hi, code, ...retold], says("assistant", "two")));
  expect(outline(model)).toEqual([
    "human: hi",
    "model: add(1)",
    "harness user: Called add",
    "harness user: Got 2",
    "model: two",
  ]);
});

test.each([
  [{ prompts: [{ prompt: { text: "Roses are" } }], choices: [{ completion: { text: "red" } }] }, {}],
  [{ prompts: ["Roses are"] }, { "output.value": "red" }],
])("the text completion %j", async (fields, more) => {
  expect(outline(await read(span(1, "LLM", { llm: fields, ...more })))).toEqual(["human: Roses are", "model: red"]);
});

test("the details of a count are parts of it", async () => {
  const token_count = {
    prompt: 90,
    completion: 20,
    prompt_details: { cache_read: 50, cache_write: 30 },
    completion_details: { reasoning: 5 },
  };
  expect((await read(span(1, "LLM", { llm: { input_messages: [hi], token_count } }))).trajectories[0].usage).toEqual({
    inputTokens: 90,
    outputTokens: 20,
    cacheReadTokens: 50,
    cacheWriteTokens: 30,
    reasoningTokens: 5,
  });
});

test("an agent span names the agent of the calls under it", async () => {
  const call = llm(2, [hi], says("assistant", "a"), { parent_span_id: "1" });
  expect((await read(span(1, "AGENT", { "agent.name": "clerk" }), call)).agents).toMatchObject([{ name: "clerk" }]);
});

test("without a model call the outer chain tells the conversation, and an inner one is plumbing", async () => {
  const told = { "input.value": "hi", "output.value": "hello" };
  const model = await read(span(1, "CHAIN", told), span(2, "CHAIN", told, { parent_span_id: "1" }));
  expect([outline(model), model.ledger.noise]).toEqual([["human: hi", "model: hello"], 1]);
});

test("a LangChain tool message holds the call's id, its result and its failure", async () => {
  const output = { type: "tool", data: { tool_call_id: "c", content: "no", status: "error" } };
  const model = await read(span(1, "TOOL", { "tool.name": "add", "output.value": JSON.stringify(output) }));
  expect(model.trajectories[0].messages[1].parts).toMatchObject([{ callId: "c", content: "no", isError: true }]);
});

test("positional arguments that no parameter names stay a list", async () => {
  const input = JSON.stringify({ args: [1], kwargs: { n: 2 }, sanitize_inputs_outputs: false });
  const model = await read(span(1, "TOOL", { "tool.name": "add", "input.value": input }));
  expect(outline(model)[0]).toBe('model: add({"args":[1],"kwargs":{"n":2}})');
});
