import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { databaseWith, folderWith, outline, readFiles, readOne, readPath, sample } from "../../../test/support.js";
import { opencode } from "./index.js";
import { usageOf } from "./usage.js";

const tokens = { input: 10, output: 5, reasoning: 2, cache: { read: 3, write: 1 } };
const said = (text, more = {}) => ({ type: "text", text, ...more });
const tool = (name, state) => ({
  type: "tool",
  tool: name,
  callID: "c",
  state: { status: "completed", input: {}, ...state },
});
const user = (created, ...parts) => ({ info: { id: `msg_${created}`, role: "user", time: { created } }, parts });
const reply = (created, parts, more = {}) => ({
  info: { id: `msg_${created}`, role: "assistant", time: { created }, tokens, ...more },
  parts,
});
const exported = (messages, info = {}) => ({ info: { id: "ses_a", time: { created: 1 }, ...info }, messages });
const readMessages = (messages, info = {}) => readOne({ "a.json": exported(messages, info) });
const STORE = readFileSync(sample("sql/opencode/recipes.sql"), "utf8");
const readStore = (sql) => readFiles({ "a.db": databaseWith(STORE + sql) });
const STORY = [
  "human: Which recipes give no serving size?",
  'model: bash({"command":"grep -L Serves *.md"})',
  "tool: bash gave soup.md\n",
  "model: Only soup.md gives no serving size.",
];

test.each(["recipes.db", "export.json", "storage", "storage/session/global/ses_recipes.json", "stream.jsonl"])(
  "%s tells the story",
  async (name) => {
    const { model } = await readOne(sample(`opencode/${name}`));
    expect(outline(model)).toEqual(STORY.slice(name === "stream.jsonl" ? 1 : 0));
    expect(model.trajectories[0].usage).toMatchObject({ inputTokens: 1860, outputTokens: 42 });
  },
);

test.each([
  [{}, "1.3.13", 5],
  [{}, "1.14.1", 7],
  [{}, undefined, 7],
  [{ total: 19 }, "1.14.1", 5],
  [{ total: 21 }, "1.3.13", 7],
  [{ reasoning: 9 }, "1.1.0", 14],
])("counts reasoning once with %j in %s", (more, version, outputTokens) => {
  expect(usageOf({ tokens: { ...tokens, ...more } }, {}, version)).toMatchObject({ inputTokens: 14, outputTokens });
});

test("tells failed, invalid, refused, cancelled and unanswered calls apart", async () => {
  const { model } = await readMessages([
    reply(
      2,
      [
        tool("bash", { output: "no", metadata: { exit: 2 } }),
        tool("invalid", { input: { tool: "sum", error: "JSON parsing failed" }, output: "bad" }),
        tool("edit", { status: "error", error: "The user dismissed this question" }),
        tool("read", { status: "error", error: "Tool execution aborted" }),
        tool("glob", { status: "pending" }),
      ],
      { error: { name: "MessageAbortedError" } },
    ),
  ]);
  expect(outline(model)).toEqual([
    "model: bash({}) | sum() | edit({}) | read({}) | glob()",
    "tool: bash failed no",
    "tool: sum failed bad",
    "tool: edit refused The user dismissed this question",
    "tool: read cancelled Tool execution aborted",
  ]);
  expect(model.trajectories[0].turnEndReason).toBe("interrupted");
});

test("marks what no person or model wrote, and what was undone", async () => {
  const { model } = await readMessages(
    [
      user(2, said("hi"), said("file text", { synthetic: true }), said("hidden", { ignored: true })),
      reply(3, [], { tokens: {}, error: { name: "APIError", data: { message: "busy" } } }),
      user(4, said("The following tool was executed by the user", { synthetic: true })),
      reply(5, [tool("bash", { output: "a" })], { tokens: {} }),
      user(6, said("oops")),
    ],
    { revert: { messageID: "msg_6" } },
  );
  expect(outline(model)).toEqual([
    "human: hi",
    "harness user: file text",
    "error: busy",
    "command: The following tool was executed by the user",
    "harness assistant: bash({})",
    "tool: bash gave a",
    "abandoned human: oops",
  ]);
});

test("counts only a compaction that was finished, and keeps its tail", async () => {
  const request = { type: "compaction", auto: true, tail_start_id: "msg_3" };
  const { model } = await readMessages([
    user(2, said("hi")),
    reply(3, [said("hello")]),
    user(4, request),
    reply(5, [said("cut")], { summary: true, error: { name: "APIError" } }),
    user(6, request),
    reply(7, [said("So far")], { summary: true }),
  ]);
  const [{ compactionRecords, contextEpochs, usage }] = model.trajectories;
  expect(compactionRecords).toMatchObject([{ trigger: "auto", summary: "main.m2" }]);
  expect([contextEpochs[1].kept, usage.inputTokens]).toEqual([["main.m1"], 42]);
});

test("splits a message of several steps", async () => {
  const step = (text) => [{ type: "step-start" }, said(text), { type: "step-finish", tokens }];
  const { model } = await readMessages([reply(2, [...step("a"), ...step("b")])]);
  expect([outline(model), model.trajectories[0].usage.inputTokens]).toEqual([["model: a", "model: b"], 28]);
});

test("joins a subagent's export, also when it is resumed, and misses it when absent", async () => {
  const task = tool("task", { output: "done", metadata: { sessionId: "ses_b" } });
  const parent = exported([reply(2, [task]), reply(5, [task])]);
  const child = exported([user(3, said("look")), reply(4, [said("done")])], { id: "ses_b", parentID: "ses_a" });
  const { model, inspection } = await readOne({ "a.json": parent, "b.json": child });
  expect([inspection.verdict, outline(model, 1)]).toEqual(["ok", ["task: look", "model: done"]]);
  expect((await readOne({ "a.json": parent })).inspection.verdict).toBe("partial");
});

test("counts a fork's copies once", async () => {
  const [, fork] = await readStore(`
    INSERT INTO session (id, time_created) VALUES ('ses_fork', 1790000009000);
    INSERT INTO message SELECT id || 'f', 'ses_fork', time_created, data FROM message;
    INSERT INTO part SELECT id || 'f', message_id || 'f', 'ses_fork', data FROM part;`);
  expect(outline(fork.model)).toEqual(STORY.map((line) => `inherited ${line}`));
  expect(fork.model.sessions[0].lifecycle).toBe("forked");
});

test.each([
  ["UPDATE message SET data = '{' WHERE id = 'msg_1'", "partial"],
  ["UPDATE part SET data = '{' WHERE id = 'prt_11'", "partial"],
  ["DELETE FROM message WHERE id = 'msg_1'", "partial"],
  ["DELETE FROM session", "partial"],
  ["UPDATE session SET parent_id = id", "partial"],
])("after %s the verdict is %s", async (sql, verdict) => {
  expect((await readStore(sql)).map(({ inspection }) => inspection.verdict)).toEqual([verdict]);
});

test("reports a broken file of the storage tree", async () => {
  const folder = folderWith();
  cpSync(sample("opencode/storage"), folder, { recursive: true });
  writeFileSync(`${folder}/part/msg_1/prt_11.json`, "{");
  expect((await readPath(folder)).map(({ inspection }) => inspection.ledger.damaged)).toEqual([1]);
});

test("prefers the new tables of an upgraded store", async () => {
  const failed = {
    type: "tool",
    id: "c",
    name: "shell",
    state: { status: "error", input: {}, error: { type: "tool.input-json", message: "bad" } },
  };
  const rows = [
    ["user", { text: "hi" }],
    ["assistant", { content: [{ type: "reasoning", text: "", native: { anthropic: { signature: "s" } } }, failed] }],
    ["compaction", { status: "completed", reason: "manual", summary: "So far" }],
    ["system", { text: "New tools" }],
    ["shell", { command: "ls", output: "a" }],
    ["idle", { outcome: "failed" }],
  ].map(([type, data], seq) => `('m${9 - seq}', 'ses_recipes', '${type}', ${seq}, '${JSON.stringify(data)}')`);
  const [{ model }, ...others] = await readStore(`
    CREATE TABLE session_v2 AS SELECT * FROM session;
    CREATE TABLE session_message (id TEXT, session_id TEXT, type TEXT, seq INTEGER, data TEXT);
    INSERT INTO session_message VALUES ${rows.join()}`);
  expect(outline(model)).toEqual([
    "human: hi",
    "model: <reasoning > | shell()",
    "tool: shell failed bad",
    "summary: So far",
    "system: New tools",
    "command: ls | a",
  ]);
  expect([others, model.ledger.repeated, model.trajectories[0].turnEndReason]).toEqual([[], 11, "error"]);
});

test("reads a stream with a repeated line, an error and a cut end", async () => {
  const lines = readFileSync(sample("opencode/stream.jsonl"), "utf8");
  const error = JSON.stringify({ type: "error", timestamp: 5, sessionID: "ses_recipes", error: { name: "APIError" } });
  const { model } = await readOne({ "a.jsonl": `${lines}${lines.split("\n")[1]}\n${error}\n{"type":` });
  expect(outline(model)).toEqual([...STORY.slice(1), "error: APIError"]);
  expect(model.ledger).toMatchObject({ total: 9, repeated: 1, damaged: 1 });
});

test("knows its homes", () => {
  expect(opencode.homes({ env: { XDG_DATA_HOME: "/d", OPENCODE_DB: "x.db" }, platform: "linux", home: "/h" })).toEqual([
    "/d/opencode/x.db",
    "/d/opencode/opencode*.db",
    "/d/opencode/storage/session",
  ]);
});
