import { expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";

test.each([
  ["function_call", '{"name":"f","arguments":{"a":1}}', "observation", 'f({"a":1})'],
  ["function-call", `{"name": "f", "arguments": '{"a":1}'}`, "function-response", 'f({"a":1})'],
  ["gpt", '<tool_call>{"name":"f","argu', "tool", 'f({"name":"f","argu)'],
  ["gpt", 'Use <tool_call>.<tool_call>{"name":"f","arguments":{}}</tool_call>', "tool", "Use <tool_call>. | f({})"],
])("a call from %s: %s", async (from, value, answerer, expected) => {
  const conversations = [
    { from, value },
    { from: answerer, value: "2" },
  ];
  const { model } = await readOne({ "a.jsonl": [{ conversations, toolsets_used: [], tool_stats: {} }] });
  expect(outline(model)).toEqual([`model: ${expected}`, "tool: f gave 2"]);
});

const asked = [
  { from: "human", value: "go" },
  { from: "gpt", value: '<tool_call>{"name":"f","arguments":{}}</tool_call>' },
];
const readRow = async (turns, more = {}) =>
  (await readOne({ "a.jsonl": [{ conversations: [...asked, ...turns], ...more }] }, { source: "sharegpt" })).model;

test.each([
  ["human", "human"],
  ["tool", "harness user"],
])("text after a result in a turn from %s is %s", async (from, author) => {
  const model = await readRow([{ from, value: "<tool_response>2</tool_response> Go on." }]);
  expect(outline(model).slice(2)).toEqual(["tool: f gave 2", `${author}: Go on.`]);
});

test("the system prompt and the last results may stand beside the turns", async () => {
  const model = await readRow([], { system: "Help.", final_results: '[{"n":2}]' });
  expect(outline(model)).toEqual(["system: Help.", "human: go", "model: f({})", 'tool: f gave {"n":2}']);
});

test.each([
  [{ from: "gpt" }, "damaged"],
  [{ role: "user" }, "damaged"],
  [{ from: "oracle", value: "a" }, "unknown"],
  [{ role: "oracle", content: "a" }, "unknown"],
])("the turn %j is counted as %s", async (turn, fate) => expect((await readRow([turn])).ledger[fate]).toBe(1));

test.each([
  ["parameters", 'model: g({"a":1})', 0],
  ["input", "model: g()", 1],
])("a call with its arguments under %s is read or reported", async (key, line, unknown) => {
  const model = await readRow([{ from: "function_call", value: `{"name":"g","${key}":{"a":1}}` }]);
  expect([outline(model)[2], model.ledger.unknown]).toEqual([line, unknown]);
});

test("a result that only looks like an envelope is kept whole", async () => {
  const body = '{"name":"Emma","content":"A novel","year":1815}';
  const model = await readRow([{ from: "tool", value: `<tool_response>${body}</tool_response>` }]);
  expect(outline(model)[2]).toBe(`tool: f gave ${body}`);
});
