import { expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";

const line = (type, more = {}) => ({ type, session_id: "s", parent_tool_use_id: null, ...more });
const system = (subtype, more = {}) => line("system", { subtype, ...more });
const init = (session_id = "s") => system("init", { session_id, claude_code_version: "2.1.80" });
const says = (role, content, more = {}) => line(role, { message: { role, content }, ...more });
const delegate = (id, more) => says("assistant", [{ type: "tool_use", id, name: "Agent", input: {} }], more);
const hello = says("assistant", "Hi.", { uuid: "u" });
const read = async (...records) => (await readOne({ "out.jsonl": [init(), hello, ...records] })).model;

test("each subagent has its own thread, and hangs from the one that called it", async () => {
  const model = await read(
    delegate("outer"),
    system("task_started", { tool_use_id: "outer", is_backgrounded: true }),
    says("user", "look", { parent_tool_use_id: "outer", subagent_type: "Explore" }),
    delegate("inner", { parent_tool_use_id: "outer" }),
    says("assistant", "seen", { parent_tool_use_id: "inner" }),
  );
  expect([outline(model, 1), outline(model, 2)]).toEqual([["task: look", "model: Agent({})"], ["model: seen"]]);
  expect(model.trajectories.map(({ subagentLinks }) => subagentLinks)).toMatchObject([
    [{ kind: "background", call: "main.m1.p0", child: "sub1" }],
    [{ kind: "foreground", call: "sub1.m1.p0", child: "sub2" }],
    [],
  ]);
  expect(model.agents[1].name).toBe("Explore");
});

test("the tool that is listed as Task is also declared as Agent, which calls use", async () => {
  const { tools } = await read({ ...init(), tools: ["Task"] }, delegate("c"));
  expect(tools).toMatchObject(["Task", "Agent"].map((name) => ({ name, declared: true })));
});

test("a boundary is a compaction", async () => {
  const model = await read(system("compact_boundary", { compact_metadata: { trigger: "manual", pre_tokens: 900 } }));
  expect(model.trajectories[0].compactionRecords).toMatchObject([
    { atSeq: 1, semantics: "summary", trigger: "manual", tokensBefore: 900 },
  ]);
});

test.each([
  ["success", false, "completed"],
  ["success", true, "error"],
  ["error_during_execution", false, "error"],
  ["error_max_turns", true, "limit"],
])("the result %s with is_error %s ends the turn as %s", async (subtype, is_error, reason) => {
  expect((await read(line("result", { subtype, is_error }))).trajectories[0].turnEndReason).toBe(reason);
});

test("runs are joined by their session", async () => {
  const run = (session_id, text) => [init(session_id), says("assistant", text, { session_id })];
  const readings = await readFiles({ "out.jsonl": [...run("s", "a"), ...run("s", "b"), ...run("t", "c")] });
  expect(readings.map(({ model }) => [model.sessions[0].id, outline(model)])).toEqual([
    ["s", ["model: a", "model: b"]],
    ["t", ["model: c"]],
  ]);
});

test.each([
  [hello, "repeated"],
  [line("stream_event", { event: { type: "content_block_delta" } }), "repeated"],
  [line("rate_limit_event"), "noise"],
  [system("task_progress"), "noise"],
  [system("init"), "damaged"],
  [says("user", "a", { session_id: undefined }), "damaged"],
  [line("user", { message: { role: "oracle", content: "a" } }), "unknown"],
  [system("telepathy"), "unknown"],
])("%j is counted as %s, and adds no message", async (record, fate) => {
  const model = await read(record);
  expect([model.ledger[fate], outline(model)]).toEqual([1, ["model: Hi."]]);
});
