import { expect, test } from "vitest";
import { jsonl, outline, readFiles, readOne, readPath, sample } from "../../../test/support.js";

const user = { role: "user", content: "q" };
const answer = { role: "assistant", content: "a" };
const chat = [user, answer];
const TALK = ["human: q", "model: a"];
const calling = (id, name) => ({ role: "assistant", tool_calls: [{ id, function: { name, arguments: "{}" } }] });
const called = { type: "function_call", call_id: "c", name: "f", arguments: "{}" };
const output = { type: "function_call_output", call_id: "c", output: "1" };
const verdicts = async (files) => (await readFiles(files)).map(({ inspection }) => inspection.verdict);

test.each([
  ["a.json", chat, 1],
  ["a.json", { messages: chat }, 1],
  ["a.json", [{ traj: chat }, { messages: chat }], 2],
  ["a.json", [chat, chat], 2],
  ["a.jsonl", [chat, { messages: chat }, chat], 3],
  ["a.jsonl", chat, 1],
])("%s with %j holds %i runs", async (name, content, runs) => {
  const readings = await readFiles({ [name]: content });
  expect(readings.map(({ inspection, model }) => [inspection.source, inspection.verdict, outline(model)])).toEqual(
    Array(runs).fill(["openai", "ok", TALK]),
  );
});

test("a damaged line costs its run, or makes the one run partial", async () => {
  const run = jsonl([{ messages: chat }]);
  expect(await verdicts({ "a.jsonl": `{oops\n${run}{"messages":[{"ro\n${run}{"a":1}\n` })).toEqual([
    "rejected",
    "ok",
    "rejected",
    "ok",
    "rejected",
  ]);
  expect(await verdicts({ "a.jsonl": `${jsonl(chat)}oops\n${jsonl(chat)}` })).toEqual(["partial"]);
});

test.each([
  [[user]],
  [[...chat, { role: "admin", content: "x" }]],
  [["hello", "there"]],
  [[{ role: "user" }, { role: "assistant" }]],
])("messages %j are refused", async (messages) => {
  expect((await readFiles({ "a.json": { messages } })).map(({ inspection }) => inspection.source)).toEqual([null]);
});

test("schemas, weights and the row's other fields are kept", async () => {
  const [{ model }] = await readPath(sample("openai/fine-tuning.jsonl"));
  expect(model.tools.map(({ name, inputSchema }) => [name, inputSchema.required])).toEqual([["find_book", ["isbn"]]]);
  const [{ attributes, messages }] = model.trajectories;
  expect(attributes).toEqual({ parallel_tool_calls: false });
  expect(messages.map(({ weight }) => weight)).toEqual([undefined, undefined, 0, undefined, 1]);
  expect(messages.map((message) => message.attributes)).toEqual([
    undefined,
    undefined,
    { weight: 0 },
    undefined,
    { weight: 1 },
  ]);
});

test.each([
  [
    "a reused id",
    [
      calling("c", "f"),
      { role: "tool", tool_call_id: "c", content: "" },
      calling("c", "g"),
      { role: "tool", tool_call_id: "c", content: [{ n: 1 }] },
    ],
    ["model: f({})", "tool: f gave ", "model: g({})", 'tool: g gave [{"n":1}]'],
  ],
  [
    "an older call",
    [
      { role: "assistant", function_call: { name: "f", arguments: "{" }, tool_calls: null },
      { role: "function", name: "f", content: "1" },
    ],
    ["model: f({)", "tool: f gave 1"],
  ],
  [
    "a flat call, reasoning and a refusal",
    [{ role: "assistant", reasoning_content: "r", refusal: "no", tool_calls: [{ name: "f", arguments: {} }] }],
    ["model: <reasoning r> | no | f({})"],
  ],
  [
    "items of one reply",
    [{ type: "message", ...answer }, called, output, answer],
    ["model: a | f({})", "tool: f gave 1", "model: a"],
  ],
  [
    "built-in tools",
    [
      { type: "mcp_list_tools", tools: [{ name: "m" }] },
      { type: "mcp_call", id: "m1", name: "m", arguments: "{}", error: "down" },
      { type: "file_search_call", id: "s", queries: ["x"], results: null },
      { type: "code_interpreter_call", id: "i", code: "1", outputs: [] },
      { type: "computer_call", call_id: "k", action: {} },
      { type: "computer_call_output", call_id: "k", output: { file_id: "shot" } },
    ],
    [
      "model: m({})",
      "tool: m failed down",
      'model: file_search({"queries":["x"]}) | code_interpreter({"code":"1"})',
      "tool: code_interpreter gave []",
      "model: computer({})",
      "tool: computer gave  | <image>",
    ],
  ],
])("%s", async (_, rest, expected) => {
  const { inspection, model } = await readOne({ "a.json": [user, ...rest] });
  expect([inspection.verdict, outline(model)]).toEqual(["ok", ["human: q", ...expected]]);
});

test.each([
  [{ messages: [...chat, user], choices: [{ message: answer, finish_reason: "length" }] }, 2],
  [{ input: "q", output: [{ type: "message", ...answer }], incomplete_details: { reason: "max_output_tokens" } }, 1],
])("the usage and model of %j belong to its last reply", async (row, replies) => {
  const { model } = await readOne({ "a.json": { ...row, model: "m", usage: { prompt_tokens: 5 } } });
  const found = model.trajectories[0].messages.filter(({ author }) => author === "model");
  expect(found.map((reply) => [reply.model, reply.usage?.inputTokens, reply.stopReason])).toEqual([
    ...Array(replies - 1).fill([undefined, undefined, undefined]),
    ["m", 5, "limit"],
  ]);
});

test("a page of items, newest first, is put in order and is partial", async () => {
  const { inspection, model } = await readOne({
    "a.json": { object: "list", data: [output, called, user], has_more: true },
  });
  expect([inspection.verdict, outline(model)]).toEqual(["partial", ["human: q", "model: f({})", "tool: f gave 1"]]);
});

test("an agent's own file keeps its source, and is partial when it is forced", async () => {
  const path = sample("hermes/session_orders.json");
  expect((await readOne(path)).inspection.source).toBe("hermes");
  const { inspection } = await readOne(path, { source: "openai" });
  expect([inspection.verdict, inspection.reasons[0].message]).toEqual([
    "partial",
    "It is from hermes, whose own fields openai ignores.",
  ]);
});

test("the tools that an MCP server lists are declared", async () => {
  const listed = { type: "mcp_list_tools", tools: [{ name: "m", input_schema: { type: "object" } }] };
  const { model } = await readOne({ "a.json": [user, listed, answer] });
  expect(model.tools).toMatchObject([{ name: "m", declared: true, inputSchema: { type: "object" } }]);
});

test.each([
  [{ ...called, name: undefined }, "damaged-records"],
  [{ type: "hologram_call", id: "h" }, "unknown-records"],
])("the item %j is reported as %s", async (item, code) => {
  expect((await readOne({ "a.json": [...chat, item] })).inspection.reasons).toMatchObject([{ code }]);
});
