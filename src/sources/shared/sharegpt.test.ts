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
