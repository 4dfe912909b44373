import { expect, test } from "vitest";
import { outline, readOne, readPath, sample } from "../../../test/support.js";

test("calls, schemas, weights and a preference row", async () => {
  const [first, second] = (await readPath(sample("sharegpt/library.jsonl"))).map(({ model }) => model);
  expect(outline(first).slice(1, 3)).toEqual(['model: find_book({"isbn":"9780000000019"})', "tool: find_book gave C4"]);
  expect(first.tools[0].inputSchema.required).toEqual(["isbn"]);
  expect(first.trajectories[0].messages[3].attributes).toEqual({ weight: 1 });
  expect(outline(second)).toEqual(["human: 图书馆几点关门？", "model: 晚上九点关门。"]);
  expect(second.trajectories[0].attributes).toEqual({ rejected: { from: "gpt", value: "不知道。" } });
});

const human = { from: "human", value: "q" };
const user = { role: "user", content: "q" };

test.each([
  [[human, { from: "gpt", value: "a" }], ["model: a"]],
  [{ conversations: [human], chosen: "a" }, ["model: a"]],
  [
    {
      conversations: [user, { role: "assistant", tool_calls: [{ id: "c", function: { name: "f", arguments: "{}" } }] }],
    },
    ["model: f({})"],
  ],
  [
    {
      conversations: [
        user,
        { role: "function_call", content: '{"name":"f","arguments":{}}' },
        { role: "observation", content: "1" },
      ],
    },
    ["model: f({})", "tool: f gave 1"],
  ],
])("%j", async (content, expected) => {
  const { inspection, model } = await readOne({ "a.json": content });
  expect([inspection.source, inspection.verdict, outline(model)]).toEqual([
    "sharegpt",
    "ok",
    ["human: q", ...expected],
  ]);
});

test.each([
  ["human", "gpt", "observation"],
  ["user", "assistant", "tool"],
  ["human", "function_call", "observation"],
  ["human", "function-call", "function-response"],
])("%s asks, %s calls and %s answers", async (asker, caller, answerer) => {
  const turns = [
    ["system", "Be brief."],
    [asker, "q"],
    [caller, '<tool_call>{"name":"f","arguments":{}}</tool_call>'],
    [answerer, "1"],
  ];
  const { model } = await readOne({ "a.json": { conversations: turns.map(([from, value]) => ({ from, value })) } });
  expect([model.provenance.source, outline(model)]).toEqual([
    "sharegpt",
    ["system: Be brief.", "human: q", "model: f({})", "tool: f gave 1"],
  ]);
});

test("the system prompt and the last results may stand beside the turns", async () => {
  const conversations = [human, { from: "function_call", value: '{"name":"f","arguments":{}}' }];
  const { model } = await readOne({ "a.json": { conversations, system: "Be brief.", final_results: '["1"]' } });
  expect(outline(model)).toEqual(["system: Be brief.", "human: q", "model: f({})", "tool: f gave 1"]);
});
