import { expect, test } from "vitest";
import { outline, readFiles, readOne, sample } from "../../../test/support.js";

const user = { role: "user", content: "q" };

test("a request", async () => {
  const { model } = await readOne(sample("anthropic/request.json"));
  expect(outline(model)).toEqual([
    "system: You work at a library desk.",
    "human: Where is the book 9780000000019?",
    'model: <reasoning The catalogue knows.> | find_book({"isbn":"9780000000019"})',
    "tool: find_book failed The catalogue is offline.",
    "human: Never mind.",
    "model: The desk upstairs has a printed list.",
  ]);
  expect(model.tools[0].inputSchema.required).toEqual(["isbn"]);
  expect(model.trajectories[0].attributes).toEqual({ max_tokens: 2048 });
});

test("a server tool keeps its order, and its response's usage counts once", async () => {
  const content = [
    { type: "server_tool_use", id: "s", name: "web_search", input: {} },
    { type: "web_search_tool_result", tool_use_id: "s", content: "hit" },
    { type: "text", text: "a" },
  ];
  const usage = { input_tokens: 2, cache_read_input_tokens: 3 };
  const { inspection, model } = await readOne({ "a.jsonl": [user, { role: "assistant", content, usage }] });
  expect(outline(model)).toEqual(["human: q", "model: web_search({})", "tool: web_search gave hit", "model: a"]);
  expect([inspection.source, inspection.counts.usage.inputTokens]).toEqual(["anthropic", 5]);
});

test("one marked run settles a file, and OpenAI's calls in it are not passed over", async () => {
  const plain = [user, { role: "assistant", content: "a" }];
  const foreign = [user, { role: "assistant", content: "a", tool_calls: [{ id: "c", function: { name: "f" } }] }];
  const rows = [...Array(20).fill(plain), { messages: plain, anthropic_version: "v" }, foreign];
  expect(
    (await readFiles({ "a.jsonl": rows })).map(({ inspection }) => `${inspection.source} ${inspection.verdict}`),
  ).toEqual([...Array(21).fill("anthropic ok"), "anthropic partial"]);
});

const answer = { role: "assistant", content: "a" };

// biome-ignore format: one case a line
test.each([
  [{ type: "thinking", thinking: "hm", signature: "s" }, { partType: "reasoning", content: "hm", signature: "s" }],
  [{ type: "redacted_thinking", data: "s" }, { partType: "reasoning", content: "", signature: "s" }],
  [{ type: "tool_use", id: "c", name: "f", input: { n: 1 } }, { callId: "c", toolName: "f", arguments: { n: 1 } }],
  [{ type: "server_tool_use", id: "c", name: "f", input: { n: 1 } }, { callId: "c", toolName: "f", arguments: { n: 1 } }],
  [{ type: "mcp_tool_use", id: "c", name: "f", server_name: "desk", input: { n: 1 } }, { callId: "c", toolName: "f", arguments: { n: 1 } }],
])("the block %j alone tells the source", async (block, part) => {
  const { model } = await readOne({ "a.json": [user, { role: "assistant", content: [block] }] });
  expect([model.provenance.source, model.trajectories[0].messages[1].parts]).toMatchObject(["anthropic", [part]]);
});

test("a tool's schema alone tells the source, and a system message keeps its place", async () => {
  const messages = [user, { role: "system", content: "Be brief." }, answer];
  const { model } = await readOne({ "a.json": { messages, tools: [{ name: "f", input_schema: {} }] } });
  expect([model.provenance.source, outline(model)]).toEqual([
    "anthropic",
    ["human: q", "system: Be brief.", "model: a"],
  ]);
});

test("a row without messages is damage", async () => {
  const readings = await readFiles({ "a.jsonl": [{ messages: [user, answer], anthropic_version: "v" }, { id: 2 }] });
  expect(readings.map(({ inspection }) => inspection.ledger.damaged)).toEqual([0, 1]);
});
