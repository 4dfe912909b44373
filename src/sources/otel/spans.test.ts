import { expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";

const span = (id, attributes, more = {}) => ({
  trace_id: "t",
  span_id: String(id),
  start_time: id,
  attributes,
  ...more,
});
const prefixed = (prefix, fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [`${prefix}.${key}`, value]));
const genAi = (fields) => prefixed("gen_ai", fields);
const hi = { role: "user", content: "hi" };
const chat = (fields = {}) => genAi({ "operation.name": "chat", "input.messages": [hi], ...fields });
const read = async (...spans) => (await readOne({ "a.jsonl": spans })).model;
const STORY = ["system: Be brief.", "human: hi", 'model: add({"n":1})', "tool: add gave 2", "model: two"];

test.each(["chat", "generate_content", "text_completion"])("%s is a model call", async (name) => {
  const model = await read(span(1, chat({ "operation.name": name, "usage.input_tokens": 9 })));
  expect(model.trajectories[0].messages[1]).toMatchObject({ author: "model", usage: { inputTokens: 9 } });
});

test.each(["invoke_agent", "invoke_workflow"])("%s names the agent of the calls under it", async (name) => {
  const model = await read(
    span(1, genAi({ "operation.name": name, "agent.name": "clerk" })),
    span(2, chat(), { parent_span_id: "1" }),
  );
  expect(model.agents).toMatchObject([{ name: "clerk" }]);
});

test.each(["create_agent", "embeddings", "embedding", "retrieval", "rerank"])(
  "%s is no model call, though it names a model",
  async (name) => {
    const other = genAi({ "operation.name": name, "request.model": "e", "usage.input_tokens": 500 });
    const model = await read(span(1, other), span(2, chat({ "usage.input_tokens": 9 })));
    expect([model.trajectories[0].usage, model.ledger.noise]).toEqual([{ inputTokens: 9, incomplete: true }, 1]);
  },
);

test("a tool span without a tool's name takes it from its own, and may declare the tool", async () => {
  const fields = { "operation.name": "execute_tool", "tool.call.result": "2", "tool.json_schema": '{"type":"object"}' };
  const model = await read(span(1, genAi(fields), { name: "execute_tool add" }));
  expect(outline(model)).toEqual(["model: add()", "tool: add gave 2"]);
  expect(model.tools).toMatchObject([{ name: "add", inputSchema: { type: "object" } }]);
});

test("messages as one event each", async () => {
  const tool_calls = [{ id: "c", type: "function", function: { name: "add", arguments: '{"n":1}' } }];
  const events = [
    ["system.message", { content: "Be brief." }],
    ["user.message", { content: "hi" }],
    ["assistant.message", { tool_calls }],
    ["tool.message", { id: "c", content: "2" }],
    ["choice", { message: { content: "two" }, finish_reason: "length" }],
  ].map(([name, body]) => ({ name: `gen_ai.${name}`, attributes: { "gen_ai.event.content": JSON.stringify(body) } }));
  const model = await read(span(1, genAi({ "operation.name": "chat" }), { events }));
  expect([outline(model), model.trajectories[0].turnEndReason]).toEqual([STORY, "limit"]);
});

test("indexed messages, calls and tools, as OpenLLMetry writes them", async () => {
  const model = await read(
    span(1, {
      "llm.request.type": "chat",
      ...prefixed("llm.request.functions.0", { name: "add", parameters: '{"type":"object"}' }),
      ...prefixed("gen_ai.prompt.0", { role: "system", content: "Be brief." }),
      ...prefixed("gen_ai.prompt.1", hi),
      "gen_ai.prompt.2.role": "assistant",
      ...prefixed("gen_ai.prompt.2.tool_calls.0", { id: "c", name: "add", arguments: '{"n":1}' }),
      ...prefixed("gen_ai.prompt.3", { role: "tool", tool_call_id: "c", content: "2" }),
      "gen_ai.completion.0.content": "two",
    }),
  );
  expect(outline(model)).toEqual(STORY);
  expect(model.tools).toMatchObject([{ name: "add", inputSchema: { type: "object" } }]);
});

test("requests, responses and tool runs as Google's ADK writes them", async () => {
  const adk = (fields) =>
    Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [`gcp.vertex.agent.${key}`, JSON.stringify(value)]),
    );
  const llm_request = {
    config: { system_instruction: "Be brief." },
    contents: [{ role: "user", parts: [{ text: "hi" }] }],
  };
  const llm_response = { content: { role: "model", parts: [{ function_call: { name: "add", args: { n: 1 } } }] } };
  const model = await read(
    span(1, { "gen_ai.request.model": "m", ...adk({ llm_request, llm_response }) }),
    span(2, { "gen_ai.tool.name": "add", ...adk({ tool_call_args: { n: 1 }, tool_response: 2 }) }),
  );
  expect(outline(model)).toEqual(STORY.slice(0, 4));
});

test.each([
  [
    [
      "input_tokens",
      "output_tokens",
      "cache_read.input_tokens",
      "cache_creation.input_tokens",
      "reasoning.output_tokens",
    ],
  ],
  [
    [
      "prompt_tokens",
      "completion_tokens",
      "cache_read_input_tokens",
      "cache_creation_input_tokens",
      "reasoning_tokens",
    ],
  ],
])("the counts %j", async (names) => {
  const counts = Object.fromEntries(names.map((name, index) => [`usage.${name}`, [90, 20, 50, 30, 5][index]]));
  expect((await read(span(1, chat(counts)))).trajectories[0].usage).toEqual({
    inputTokens: 90,
    outputTokens: 20,
    cacheReadTokens: 50,
    cacheWriteTokens: 30,
    reasoningTokens: 5,
  });
});

test("a span's cache, cost and service are read, whatever its instrumentor calls them", async () => {
  const counts = { "usage.input_tokens": 9, "usage.output_tokens": 1, "usage.cache_write.input_tokens": 90 };
  const billing = { "operation.cost": 0.5, "openai.response.service_tier": "priority" };
  const model = await read(span(1, { ...chat(counts), ...billing }));
  expect(model.trajectories[0].messages[1].usage).toEqual({
    inputTokens: 99,
    outputTokens: 1,
    cacheWriteTokens: 90,
    statedCostUsd: 0.5,
    service: "priority",
  });
});

test("a wrapper's other count is reported, and the inner span's is used", async () => {
  const counted = (input) => chat({ "usage.input_tokens": input, "usage.output_tokens": 1 });
  const model = await read(span(1, counted(50)), span(2, counted(9), { parent_span_id: "1" }));
  expect(model.trajectories[0].usage).toEqual({ inputTokens: 9, outputTokens: 1 });
  expect(model.trajectories[0].discrepancies).toMatchObject([{ stated: 50, counted: 9, cause: "wrapper" }]);
});
