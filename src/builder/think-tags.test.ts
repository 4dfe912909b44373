import { expect, test } from "vitest";
import { outline, readOne } from "../../test/support.js";

const asked = { role: "user", content: "q" };
const texts = (...pieces) => pieces.map((text) => ({ type: "text", text }));
const read = async (reply, row) =>
  (await readOne({ "a.json": { messages: [asked], choices: [{ message: { role: "assistant", ...reply }, ...row }] } }))
    .model;

test.each([
  ["\n<think>\nhm\n</think>\n\na", "<reasoning hm> | a"],
  ["<think>hm</think><think>so</think>a", "<reasoning hm> | <reasoning so> | a"],
  ["<think> hm </think> <answer>a</answer>", "<reasoning hm> | <answer>a</answer>"],
  ["<think>\n\n</think>\n\na", "a"],
  ["<think>\nhm", "<reasoning hm>"],
  ["<think>Well", "<reasoning Well>"],
  [texts(" ", "<thi", "nk>h", "m</th", "ink> a", "b"), "<reasoning hm> | a | b"],
])("%j opens with reasoning", async (content, expected) =>
  expect(outline(await read({ content }))[1]).toBe(`model: ${expected}`),
);

test.each([
  "Qwen writes <think>hm</think> first.",
  "`<think>` opens it.",
  "<think> is a tag.",
  "<think>标签表示思考。",
  "<think>...</think> holds it.",
  "<think></think> is empty.",
  "<think> opens it and </think> ends it.",
])("%j only talks about the tag", async (content) =>
  expect(outline(await read({ content }))[1]).toBe(`model: ${content}`),
);

test("a reply that was cut off needs no closing tag", async () =>
  expect(outline(await read({ content: "<think>hm" }, { finish_reason: "length" }))[1]).toBe("model: <reasoning hm>"));

test("reasoning that a field has too counts once", async () =>
  expect(outline(await read({ content: "<think>hm</think>a", reasoning: "hm\n" }))[1]).toBe(
    "model: <reasoning hm\n> | a",
  ));

test("calls keep their results, and a person's tags stay text", async () => {
  const { inspection, model } = await readOne({
    "a.json": [
      { role: "user", content: "<think>q</think>" },
      { role: "assistant", content: "<think>hm</think>", tool_calls: [{ id: "c", name: "f", arguments: {} }] },
      { role: "tool", tool_call_id: "c", content: "1" },
    ],
  });
  expect([inspection.verdict, ...outline(model)]).toEqual([
    "ok",
    "human: <think>q</think>",
    "model: <reasoning hm> | f({})",
    "tool: f gave 1",
  ]);
});

test("a face with no reasoning has it where a reply has tags", async () => {
  const turn = (role, text) => ({ role, message: { content: texts(text) } });
  const files = { "a.jsonl": [turn("user", "q"), turn("assistant", "<think>hm</think>a")] };
  const { model } = await readOne(files, { source: "cursor" });
  expect([model.capabilities.reasoning, outline(model)[1]]).toEqual([true, "model: <reasoning hm> | a"]);
});
