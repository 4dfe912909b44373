import { expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";
import { reply, usage, user } from "./test-records.js";

const ended = (message) => ({ type: "message_end", message: { ...message, timestamp: 1780000000000 } });
const answer = reply("a", { responseId: "r" });

async function read(...events) {
  const run = [{ type: "agent_start" }, ended(user("q")), ended(answer), ...events, { type: "agent_end" }];
  return (await readOne({ "a.jsonl": run })).model;
}

test.each([
  { type: "message_start", message: answer },
  { type: "message_update", assistantMessageEvent: { type: "text_delta", delta: "a" } },
  { type: "tool_execution_start", toolCallId: "c", toolName: "ls", args: {} },
  { type: "tool_execution_update", toolCallId: "c", partialResult: { content: [] } },
  { type: "tool_execution_end", toolCallId: "c", result: { content: [] }, isError: false },
  { type: "turn_end", message: answer, toolResults: [] },
  ended(answer),
])("a further $type is a repeat, as the end of the run is", async (event) => {
  const model = await read(event);
  expect([outline(model), model.ledger.repeated]).toEqual([["human: q", "model: a"], 2]);
});

test("two prompts of one millisecond are both kept", async () => {
  expect(outline(await read(ended(user("q"))))).toEqual(["human: q", "model: a", "human: q"]);
});

test.each([
  ["compaction_end", "manual", "manual"],
  ["compaction_end", "threshold", "auto"],
  ["compaction_end", "overflow", "auto"],
  ["auto_compaction_end", undefined, "auto"],
])("%s for the reason %s is a compaction", async (type, reason, trigger) => {
  const model = await read({ type, reason, result: { summary: "so far", tokensBefore: 900, usage } });
  expect(outline(model).at(-1)).toBe("summary: so far");
  expect(model.trajectories[0]).toMatchObject({
    compactionRecords: [{ trigger, tokensBefore: 900 }],
    sideCalls: [{ purpose: "compaction", usage: { inputTokens: 16 } }],
  });
});

test("a compaction that was aborted is none", async () => {
  const model = await read({ type: "compaction_end", reason: "manual", aborted: true });
  expect([model.provenance.verdict, model.trajectories[0].compactionRecords]).toEqual(["ok", []]);
});

test("the header names the session and its folder", async () => {
  const header = { type: "session", version: 3, id: "s", timestamp: "2026-05-28T20:00:00.000Z", cwd: "/p" };
  const { model } = await readOne({
    "a.jsonl": [header, { type: "agent_start" }, ended(user("q")), { type: "agent_end" }],
  });
  expect([model.provenance.face, model.sessions]).toMatchObject(["stream", [{ id: "s", cwd: "/p" }]]);
});
