import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { databaseWith, outline, readFiles, readOne, sample } from "../../../test/support.js";

const tokens = { input: 10, output: 5, reasoning: 2, cache: { read: 3, write: 1 } };
const said = (text) => ({ type: "text", text });
const read = (...messages) => readOne({ "a.json": { info: { id: "ses_a" }, messages } });
const codes = ({ inspection }) => inspection.reasons.map(({ code }) => code);
const messagesOf = ({ model }) => model.trajectories[0].messages;

describe("generation 1", () => {
  const user = (parts, more = {}) => ({ info: { role: "user", ...more }, parts });
  const reply = (parts, more = {}) => ({ info: { role: "assistant", tokens, ...more }, parts });
  const tool = (name, state) => ({ type: "tool", tool: name, callID: "c", state: { input: {}, ...state } });
  const picture = { type: "file", mime: "image/png", url: "data:image/png;base64,AAAA" };
  const IMAGE = { partType: "image", mediaType: "image/png", byteSize: 3 };

  test.each([
    [{ status: "completed", result: "ok" }, "result"],
    [{ status: "completed", output: "ok", input: undefined, params: { n: 1 } }, "params"],
    [{ status: "error", reason: "gone" }, "reason"],
  ])("the state %j has drifted", async (state, type) => {
    const { model } = await read(user([said("q")]), reply([tool("read", state)]));
    expect(model.ledger.unknownTypes).toMatchObject([{ level: "field", type }]);
  });

  test("an early version's system prompt is on its replies, and counts once", async () => {
    const system = ["Be brief.", "Be kind."];
    const { model } = await read(user([said("q")]), reply([said("a")], { system }), reply([said("b")], { system }));
    expect(outline(model)).toEqual(["human: q", "system: Be brief.\nBe kind.", "model: a", "model: b"]);
  });

  test.each([
    [20, "partial"],
    [5, "ok"],
  ])("a reply at %i to a missing message, in a session made at 10, gives %s", async (created, verdict) => {
    const messages = [user([said("q")]), reply([said("a")], { parentID: "msg_gone", time: { created } })];
    const { inspection } = await readOne({ "a.json": { info: { id: "ses_a", time: { created: 10 } }, messages } });
    expect(inspection.verdict).toBe(verdict);
  });

  test("a subagent's export without its parent is a fragment", async () => {
    const file = { info: { id: "ses_a", parentID: "ses_p" }, messages: [user([said("q")])] };
    expect((await readOne({ "a.json": file })).inspection.verdict).toBe("partial");
  });

  test("a subagent beside joined exports is read once", async () => {
    const exported = (id, parentID?) => ({ info: { id, parentID }, messages: [user([said(id)])] });
    const readings = await readFiles({
      "a.jsonl": [exported("ses_a"), exported("ses_b")],
      "c.json": exported("ses_c", "ses_a"),
    });
    expect(readings.map(({ model }) => model.trajectories.length)).toEqual([2, 1]);
  });

  test("an error that a stream holds twice counts once", async () => {
    const error = { type: "error", timestamp: 1, sessionID: "ses_a", error: "No quota." };
    const text = { ...error, type: "text", part: { ...said("a"), id: "p", messageID: "m" } };
    const { model } = await readOne({ "a.jsonl": [text, error, text, error] });
    expect(outline(model)).toEqual(["model: a", "error: No quota."]);
  });

  test("files are parts of a prompt, a reply and a result", async () => {
    const reading = await read(
      user([said("q"), { type: "file", mime: "text/plain", url: "file:///p/soup.md" }]),
      reply([picture, tool("read", { status: "completed", output: "logo", attachments: [picture] })]),
    );
    expect(messagesOf(reading).map(({ parts }) => parts)).toMatchObject([
      [{ content: "q" }, { partType: "file", mediaType: "text/plain", uri: "file:///p/soup.md" }],
      [IMAGE, { toolName: "read" }],
      [{ content: "logo" }, IMAGE],
    ]);
  });

  test("a subtask is the user's prompt, and the call that runs it is no model's", async () => {
    const { model } = await read(
      user([{ type: "subtask", agent: "general", prompt: "check the links" }]),
      reply([tool("task", { status: "completed", output: "all fine" })], { tokens: {} }),
    );
    expect(outline(model)).toEqual([
      "human: check the links",
      "harness assistant: task({})",
      "tool: task gave all fine",
    ]);
  });

  test("a system prompt is given when it changes", async () => {
    const { model } = await read(...["A", "A", "B"].map((system) => user([said("q")], { system })));
    expect(outline(model)).toEqual(["system: A", "human: q", "human: q", "system: B", "human: q"]);
  });

  test.each([
    [{ anthropic: { signature: "s" } }],
    [{ anthropic: { redactedData: "s" } }],
    [{ openai: { reasoningEncryptedContent: "s" } }],
    [{ google: { thoughtSignature: "s" } }],
    [{ copilot: { reasoningOpaque: "s" } }],
  ])("the signature of reasoning in %j", async (metadata) => {
    const [{ parts }] = messagesOf(await read(reply([{ type: "reasoning", text: "hm", metadata }])));
    expect(parts).toMatchObject([{ partType: "reasoning", content: "hm", signature: "s" }]);
  });

  test.each([
    [{ status: "running", input: { n: 1 } }, 'model: bash({"n":1})'],
    [{ status: "pending", raw: '{"n"' }, 'model: bash({"n")'],
  ])("a call that is %j has no result", async (state, line) => {
    const reading = await read(reply([tool("bash", state)]));
    expect([outline(reading.model), codes(reading)]).toEqual([[line], ["complete"]]);
  });

  test("a message that is there twice counts once, with its parts", async () => {
    const message = user([said("q")], { id: "msg_1" });
    const { model } = await read(message, message);
    expect([outline(model), model.ledger.repeated]).toEqual([["human: q"], 2]);
  });

  test.each([
    [user([]), "degraded"],
    [reply([]), "degraded"],
    [user([{ type: "sticker" }]), "unknown-records"],
    [reply([tool("bash", { status: "paused" })]), "unknown-records"],
    [user([{ type: "text" }]), "damaged-records"],
    [reply([{ type: "text" }]), "damaged-records"],
    [reply([tool("bash", {})]), "damaged-records"],
  ])("%j is reported as %s", async (message, code) => {
    expect(codes(await read(user([said("q")]), message))).toEqual([code]);
  });
});

describe("generation 2", () => {
  const ask = { type: "user", text: "q" };
  const reply = (content, more = {}) => ({ type: "assistant", content, tokens, ...more });
  const tool = (name, state) => ({ type: "tool", id: "c", name, state: { status: "completed", input: {}, ...state } });
  const failing = (type) => tool("edit", { status: "error", error: { type, message: "no" } });
  const picture = { type: "file", mime: "image/png", uri: "file:///p/logo.png" };

  test.each([
    [{ type: "synthetic", text: "Go on." }, ["harness user: Go on."]],
    [{ type: "skill", text: "Weigh in grams." }, ["harness user: Weigh in grams."]],
    [{ type: "shell", command: "ls", output: { output: "a" } }, ["command: ls | a"]],
    [{ type: "user", text: "see", files: [{ mime: "image/png", data: "AAAA" }] }, ["human: see | <image>"]],
    [{ type: "compaction", summary: "so far", recent: "last words" }, ["summary: so far", "harness user: last words"]],
    [
      reply([tool("read", { content: [said("logo"), picture] })]),
      ["model: read({})", "tool: read gave logo | <image>"],
    ],
    [reply([tool("read", { status: "streaming", input: '{"pa' })]), ['model: read({"pa)']],
    [reply([failing("tool.execution")]), ["model: edit({})", "tool: edit failed no"]],
    [reply([failing("aborted")]), ["model: edit({})", "tool: edit cancelled no"]],
    [reply([failing("permission.rejected")]), ["model: edit({})", "tool: edit refused no"]],
  ])("%j", async (message, lines) => {
    const reading = await read(ask, message);
    expect([outline(reading.model), codes(reading)]).toEqual([["human: q", ...lines], ["complete"]]);
  });

  test("a reply has its model and effort, and counts that hold the cache and the reasoning", async () => {
    const more = { model: { id: "m", variant: "high" }, finish: "stop", time: { created: 1000, completed: 1250 } };
    expect(messagesOf(await read(reply([said("a")], more)))).toMatchObject([
      { model: "m", effort: "high", stopReason: "end", durationMs: 250, usage: { inputTokens: 14, outputTokens: 7 } },
    ]);
  });

  test.each([
    ["tool-calls", "succeeded", "completed"],
    ["length", "succeeded", "limit"],
    ["stop", "failed", "error"],
    ["stop", "interrupted", "interrupted"],
  ])("after the finish %s, a turn that %s ends as %s", async (finish, outcome, end) => {
    const { model } = await read(ask, reply([said("a")], { finish }), { type: "idle", outcome });
    expect([model.provenance.verdict, model.trajectories[0].turnEndReason]).toEqual(["ok", end]);
  });

  test("a compaction that failed is paid for, and is none", async () => {
    const { model } = await read(ask, { type: "compaction", status: "failed", reason: "auto", tokens });
    expect(model.trajectories[0]).toMatchObject({
      compactionRecords: [],
      sideCalls: [{ purpose: "compaction", usage: { inputTokens: 14 } }],
    });
  });

  test.each([
    [{}, "foreground"],
    [{ background: true }, "background"],
  ])("a subagent that is started with %j runs in the %s", async (input, kind) => {
    const start = tool("subagent", { input, content: [said("seen")], metadata: { sessionID: "ses_b" } });
    const { model } = await readOne({
      "a.json": { info: { id: "ses_a" }, messages: [ask, reply([start])] },
      "b.json": { info: { id: "ses_b", parentID: "ses_a" }, messages: [{ type: "user", text: "look" }] },
    });
    expect(outline(model, 1)).toEqual(["task: look"]);
    expect(model.trajectories[0].subagentLinks).toMatchObject([{ kind, call: "main.m1.p0", child: "sub1" }]);
  });

  test("a subagent that no call names is still linked", async () => {
    const { model } = await readOne({
      "a.json": { info: { id: "ses_a" }, messages: [ask] },
      "b.json": { info: { id: "ses_b", parentID: "ses_a" }, messages: [ask] },
    });
    expect(model.trajectories[0].subagentLinks).toMatchObject([{ kind: "delegated", call: undefined, child: "sub1" }]);
  });

  test.each([
    [{ type: "user" }, "damaged-records"],
    [{ type: "assistant" }, "damaged-records"],
    [{ type: "skill" }, "damaged-records"],
    [{ type: "shell" }, "damaged-records"],
    [{ type: "idle", outcome: "bored" }, "unknown-records"],
    [reply([{ type: "sticker" }]), "unknown-records"],
    [reply([tool("read", { content: [{ type: "sticker" }] })]), "unknown-records"],
  ])("%j is reported as %s", async (message, code) => {
    expect(codes(await read(ask, message))).toEqual([code]);
  });

  test("what version 1 wrote after the upgrade is a loss", async () => {
    const store = databaseWith(`${readFileSync(sample("sql/opencode/recipes.sql"), "utf8")}
      ALTER TABLE session ADD time_updated INTEGER DEFAULT 1790000005000;
      CREATE TABLE session_v2 AS SELECT * FROM session;
      CREATE TABLE session_message (id TEXT, session_id TEXT, type TEXT, seq INTEGER, data TEXT);
      INSERT INTO session_message VALUES ('msg_0', 'ses_recipes', 'user', 0, '{"text":"q"}');
      UPDATE session SET time_updated = 1790000009000;`);
    expect(codes(await readOne({ "a.db": store }))).toEqual(["degraded"]);
  });
});

describe("streams", () => {
  const event = (type, part, sessionID = "ses_a") => ({
    type,
    timestamp: 1790000000000,
    sessionID,
    part: { messageID: "msg_1", ...part },
  });

  test("reasoning, and the exit code that generation 2 nests", async () => {
    const state = { status: "completed", input: {}, output: "no", metadata: { metadata: { exit: 2 } } };
    const { model } = await readOne({
      "a.jsonl": [
        event("reasoning", { id: "prt_1", type: "reasoning", text: "hm" }),
        event("tool_use", { partID: "prt_2", id: "c", type: "tool", tool: "shell", state }),
      ],
    });
    expect(outline(model)).toEqual(["model: <reasoning hm> | shell({})", "tool: shell failed no"]);
    expect(model.trajectories[0].messages[1].parts).toMatchObject([{ callId: "c", exitCode: 2 }]);
  });

  test("each step of a message is a reply with its own counts", async () => {
    const step = (text) => [
      event("step_start", { type: "step-start" }),
      event("text", said(text)),
      event("step_finish", { type: "step-finish", tokens }),
    ];
    const reading = await readOne({ "a.jsonl": [...step("a"), ...step("b")] });
    expect(outline(reading.model)).toEqual(["model: a", "model: b"]);
    expect(messagesOf(reading).map(({ usage }) => usage.inputTokens)).toEqual([14, 14]);
  });

  test("runs that are appended to one file are separate sessions", async () => {
    const readings = await readFiles({ "a.jsonl": ["ses_a", "ses_b"].map((id) => event("text", said(id), id)) });
    expect(readings.map(({ model }) => outline(model))).toEqual([["model: ses_a"], ["model: ses_b"]]);
  });

  test.each([
    [event("text", { ...said("b"), messageID: undefined }), "damaged-records"],
    [event("heartbeat", {}), "unknown-records"],
  ])("%j is reported as %s", async (line, code) => {
    expect(codes(await readOne({ "a.jsonl": [event("text", said("a")), line] }))).toEqual([code]);
  });
});
