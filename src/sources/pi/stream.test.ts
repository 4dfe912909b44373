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

test.each([
  [{ type: "custom_message", content: "2 left" }, ["harness user: 2 left"]],
  [{ type: "compaction", summary: "so far" }, ["summary: so far"]],
  [{ type: "custom", customType: "state" }, []],
  [{ type: "message", message: answer }, []],
])("the appended entry %j", async (entry, lines) => {
  const model = await read({ type: "entry_appended", entry: { id: "e9", parentId: "e8", ...entry } });
  expect([model.provenance.verdict, outline(model).slice(2)]).toEqual(["ok", lines]);
});

test("a failed reply that is taken out of the context is abandoned, as in the transcript", async () => {
  const entry = { type: "context_edit", id: "e9", targetId: "e8", replacement: null };
  const model = await read(ended(reply("half", { stopReason: "error" })), { type: "entry_appended", entry });
  expect(outline(model).at(-1)).toBe("abandoned model: half");
});

test.each([
  ["bash", { output: "/p", exitCode: 0 }, "ok", ["command: /p"]],
  ["get_state", {}, "ok", []],
  ["new_session", { cancelled: true }, "ok", []],
  ["new_session", { cancelled: false }, "partial", []],
])("the response to %s with %j", async (command, data, verdict, lines) => {
  const model = await read({ type: "response", command, success: true, data });
  expect([model.provenance.verdict, outline(model).slice(2)]).toEqual([verdict, lines]);
});

test("a run that is written again counts once", async () => {
  const model = await read({ type: "agent_end" }, { type: "agent_start" }, ended(user("q")), ended(answer));
  expect(outline(model)).toEqual(["human: q", "model: a"]);
});

test("the header names the session and its folder", async () => {
  const header = { type: "session", version: 3, id: "s", timestamp: "2026-05-28T20:00:00.000Z", cwd: "/p" };
  const { model } = await readOne({
    "a.jsonl": [header, { type: "agent_start" }, ended(user("q")), { type: "agent_end" }],
  });
  expect([model.provenance.face, model.sessions]).toMatchObject(["stream", [{ id: "s", cwd: "/p" }]]);
});
