import { expect, test } from "vitest";
import { readOne } from "../../../test/support.js";

const user = { role: "user", content: "q" };
const said = { type: "text", text: "a" };
const signed = (thinking, signature) => ({ type: "thinking", thinking, signature });
const piece = (fields) => ({ type: "reasoning.text", index: 0, ...fields });

async function thoughtsOf(row) {
  const { inspection, model } = await readOne({ "a.json": row });
  const { parts } = model.trajectories[0].messages[1];
  expect([inspection.verdict, parts.at(-1).content]).toEqual(["ok", "a"]);
  return parts
    .slice(0, -1)
    .map(({ partType, content, signature }) =>
      [partType, content, signature].filter(Boolean).join(" ").replace("reasoning", "").trim(),
    );
}

// biome-ignore format: one case a line
const FIELDS = [
  ...["reasoning_content", "reasoning", "reasoning_text", "thinking", "thought"].map((key) => [{ [key]: "hm" }, ["hm"]]),
  [{ thinking: true, reasoning: null, thought: "", reasoning_details: [] }, []],
  [{ thinking_blocks: [signed("a", "s"), signed("b", "t")], reasoning_content: "a\nb" }, ["a s", "b t"]],
  [{ thinking_blocks: [signed("hm", "s"), { type: "redacted_thinking", data: "t" }] }, ["hm s", "t"]],
  [{ thinking_blocks: [signed("so", "s")], reasoning_content: "hm, so" }, ["hm, so s"]],
  [{ reasoning_details: [piece({ text: "h" }), piece({ text: "m" }), piece({ signature: "s" })], reasoning: "hm" }, ["hm s"]],
  [{ reasoning_details: [{ type: "reasoning.encrypted", data: "s" }], reasoning: "hm" }, ["hm s"]],
  [{ reasoning_details: [{ type: "reasoning.summary", summary: "hm" }] }, ["hm"]],
  [{ reasoning: "hm", thought: "so" }, ["hm", "so"]],
  [{ reasoning: { steps: [1] } }, ['{"steps":[1]}']],
];

test.each(FIELDS)("the fields %j are read in each format", async (fields, expected) => {
  const messages = [user, { role: "assistant", content: "a", ...fields }];
  const conversations = [
    { from: "human", value: "q" },
    { from: "gpt", value: "a", ...fields },
  ];
  for (const row of [{ messages }, { messages, anthropic_version: "v" }, { conversations }])
    expect(await thoughtsOf(row)).toEqual(expected);
});

test.each([
  { content: [{ type: "reasoning", text: "hm" }, said] },
  { content: [{ type: "thinking", thinking: [{ type: "text", text: "hm" }] }, said] },
  { content: [{ type: "think", think: "hm" }, said], reasoning_content: "hm" },
  { content: "a", provider_specific_fields: { reasoning_content: "hm" } },
])("%j has its reasoning once", async (reply) =>
  expect(await thoughtsOf([user, { role: "assistant", ...reply }])).toEqual(["hm"]),
);

test("a ShareGPT turn with tags and a field has its reasoning once", async () => {
  const turn = { from: "gpt", value: "<think>hm</think>a", reasoning: "hm" };
  expect(await thoughtsOf([{ from: "human", value: "q" }, turn])).toEqual(["hm"]);
});
