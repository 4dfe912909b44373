import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { databaseWith, jsonl, modelsOf, outline, readFiles, readOne, sample } from "../../../test/support.js";
import { log, reply, user } from "../pi/test-records.js";

const transcript = (id, ...items) => log(items, { version: 4, id });
const read = async (...items) => (await readOne({ "a.jsonl": transcript("s", user("q"), ...items) })).model;
const codes = ({ inspection }) => inspection.reasons.map(({ code }) => code);
const ran = (toolName, details, content = "out") => [
  reply([{ type: "toolCall", id: "c", name: toolName, arguments: {} }], { stopReason: "toolUse" }),
  { role: "toolResult", toolCallId: "c", toolName, content, isError: false, details },
];
const wrapped = (name, details) => ran("tool_call", { tool: { name }, result: { details } });
const accepted = { status: "accepted", childSessionKey: "agent:main:subagent:k" };
const event = (type, data = {}, more = {}) => ({
  traceSchema: "openclaw-trajectory",
  source: "runtime",
  sessionId: "s",
  type,
  data,
  ...more,
});

describe("messages", () => {
  test.each([
    [reply("restarted", { model: "gateway-injected" }), "harness assistant: restarted"],
    [user("restarted", { provenance: { kind: "internal_system" } }), "harness user: restarted"],
    [user("count", { provenance: { kind: "inter_session", sourceTool: "sessions_send" } }), "task: count"],
    [user("[cron:7 nightly] count"), "task: [cron:7 nightly] count"],
    [user("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>"), "harness user: <<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>"],
    [user("zone", { runtimeContextCarrier: true }), "harness user: zone"],
    [reply("digest", { model: "automation-result" }), "harness assistant: digest"],
    [
      reply([{ type: "text", text: "[assistant turn failed before producing content]" }], {
        stopReason: "error",
        errorMessage: "500",
      }),
      "error: 500",
    ],
    [{ role: "toolResult", content: [{ type: "toolResult", content: "out", text: "out" }] }, "tool: ? gave out"],
  ])("%j", async (message, line) => {
    expect(outline(await read(message))).toEqual(["human: q", line]);
  });

  test.each([
    ["A new session was started via /new or /reset. Say hello.", "task"],
    ["System: [10:00] Node up.\n\nRead HEARTBEAT.md if it exists.", "task"],
    ["[Tue 2026-02-03 10:05 UTC] [System Message] The job is done.", "harness user"],
    ["(continue)", "harness user"],
    ["System: [10:00] Node up.\n\n[Tue 2026-02-03 10:05 UTC] Is it up?", "human"],
    ["What does [System Message] mean?", "human"],
  ])("the text %j is from: %s", async (text, author) => {
    expect(outline(await read(user(text)))[1]).toBe(`${author}: ${text}`);
  });

  test.each([
    [ran("exec", { status: "completed", exitCode: 0, durationMs: 7 }), { isError: false, durationMs: 7 }],
    [ran("exec", { status: "error" }), { isError: true, failure: "failed" }],
    [ran("exec", { status: "failed" }), { isError: true, failure: "failed" }],
    [ran("exec", { status: "forbidden" }), { isError: true, failure: "refused" }],
    [ran("exec", { status: "denied" }), { isError: true, failure: "refused" }],
    [ran("exec", { openclawSyntheticMissingToolResult: true }), { failure: "cancelled" }],
    [ran("exec", { status: "running" }), { isError: false, failure: undefined }],
    [wrapped("exec", { status: "completed", exitCode: 3 }), { isError: true, exitCode: 3 }],
    [ran("read", {}, "a[... 900 more characters truncated]z"), { isError: false, truncated: true }],
  ])("the outcome of result %#", async (items, expected) => {
    expect((await read(...items)).trajectories[0].messages[2].parts).toMatchObject([expected]);
  });

  test("a subagent's opening words make no subagent of a session that a person began", async () => {
    const model = await read(user("[Subagent Context] pasted"));
    expect([model.agents[0].origin, outline(model)[1]]).toEqual(["main", "human: [Subagent Context] pasted"]);
  });

  test("the inner call of a `tool_call` counts once", async () => {
    const inner = { role: "custom", customType: "openclaw.nested-tool.v1", content: "", details: { toolName: "ls" } };
    const model = await read(...wrapped("ls", {}), inner);
    expect([outline(model).slice(1), model.ledger.repeated]).toEqual([
      ["model: tool_call({})", "tool: tool_call gave out"],
      1,
    ]);
  });

  test.each([
    ["directly", ran("sessions_spawn", accepted), 1],
    ["through `tool_call`", wrapped("sessions_spawn", accepted), 1],
    ["with only text for a result", ran("sessions_spawn", undefined, JSON.stringify(accepted)), 1],
    ["in vain", ran("sessions_spawn", { ...accepted, status: "forbidden" }), 0],
  ])("a subagent that is started %s", async (_, items, count) => {
    const link = { kind: "background", call: "main.m1.p0", granularity: "reference", grade: "degraded" };
    expect((await read(...items)).trajectories[0].subagentLinks).toMatchObject(Array(count).fill(link));
  });
});

describe("files", () => {
  // Entries with the same ids and times as another session's would be its copies.
  const timestamp = "2026-05-28T20:05:00.000Z";
  const child = transcript("kid", user("count"), reply("12")).map((entry) => ({ ...entry, timestamp }));
  const index = {
    "agent:main:main": { sessionId: "s" },
    [accepted.childSessionKey]: { sessionId: "kid", spawnedBy: "agent:main:main" },
  };

  test("a subagent that its indexed parent did not start is a session of its own", async () => {
    const readings = await readFiles({
      "s.jsonl": transcript("s", user("q")),
      "kid.jsonl": child,
      "sessions.json": index,
    });
    expect(modelsOf(readings).map((model) => outline(model))).toEqual([["human: q"], ["task: count", "model: 12"]]);
    expect(readings.map(codes)).toEqual([["complete"], ["degraded"]]);
  });

  test("a subagent's backup adds nothing to it, though a repair changed the transcript", async () => {
    const failed = (content) => reply(content, { stopReason: "error", errorMessage: "500" });
    const kid = (...items) => transcript("kid", user("count"), ...items).map((entry) => ({ ...entry, timestamp }));
    const { model } = await readOne({
      "s.jsonl": transcript("s", user("q"), ...ran("sessions_spawn", accepted)),
      "kid.jsonl": kid(
        failed([{ type: "text", text: "[assistant turn failed before producing content]" }]),
        reply("12"),
      ),
      "kid.jsonl.bak-1-2": jsonl(kid(failed([]))),
      "sessions.json": index,
    });
    expect([model.provenance.verdict, model.trajectories.length]).toEqual(["ok", 2]);
    expect(outline(model, 1)).toEqual(["task: count", "error: 500", "model: 12"]);
  });

  test.each(["s.jsonl.reset.2026-05-28T20-00-00.000Z", "s.jsonl.bak-1-2", "s.checkpoint.7.jsonl"])(
    "%s has its header's id, and its session's trace",
    async (name) => {
      const { model } = await readOne({
        [name]: jsonl(transcript("id", user("q"))),
        "s.trajectory.jsonl": [event("context.compiled", { systemPrompt: "Be brief." })],
        "s.trajectory-path.json.deleted.2026-05-28T20-00-00.000Z": { runtimeFile: "s.trajectory.jsonl" },
      });
      expect([model.sessions[0].id, outline(model)]).toEqual(["id", ["system: Be brief.", "human: q"]]);
    },
  );

  test("with a broken index, a parent misses its subagent", async () => {
    const parent = transcript("s", user("q"), ...ran("sessions_spawn", accepted));
    const readings = await readFiles({ "s.jsonl": parent, "kid.jsonl": child, "sessions.json": '{"agent:' });
    expect(readings.filter(({ model }) => model).map((one) => [one.inspection.session, codes(one)])).toEqual([
      ["kid", ["complete"]],
      ["s", ["degraded"]],
    ]);
  });

  test("the trace beside a transcript adds the prompt, tools and version, and repeats the rest", async () => {
    const { model } = await readOne({
      "s.jsonl": transcript("s", user("q"), reply("a")),
      "s.trajectory.jsonl": [
        event("trace.metadata", { harness: { version: "2026.6.2" } }),
        event("context.compiled", { systemPrompt: "Be brief.", tools: [{ name: "ls", parameters: {} }] }),
        event("prompt.submitted", { prompt: "q" }),
        event("tool.call", { toolCallId: "c", name: "ls" }),
        event("tool.result", { toolCallId: "c", name: "ls" }),
        event("model.completed", { messagesSnapshot: [user("q"), reply("a")] }),
      ],
    });
    expect(outline(model)).toEqual(["system: Be brief.", "human: q", "model: a"]);
    expect(model).toMatchObject({
      provenance: { verdict: "ok", producerVersion: "2026.6.2" },
      tools: [{ name: "ls", declared: true }],
      ledger: { repeated: 4 },
    });
  });

  test("the store names a subagent by its label", async () => {
    const sql = `${readFileSync(sample("sql/openclaw/store.sql"), "utf8")}
      CREATE TABLE session_nodes (session_key TEXT, label TEXT);
      INSERT INTO session_nodes VALUES ('agent:main:main', 'till'), ('agent:main:subagent:count', 'counter');`;
    const [{ model }] = await readFiles({ "a.sqlite": databaseWith(sql) });
    expect([model.sessions[0].title, model.agents[1].name]).toEqual(["till", "counter"]);
  });
});

describe("traces", () => {
  const completed = event("model.completed", { messagesSnapshot: [user("q"), reply("a")] });
  const entry = (entryId, type, data) => event(type, data, { source: "transcript", entryId });

  test("a run that never ended leaves its prompt", async () => {
    const submitted = (prompt) => event("prompt.submitted", { prompt });
    const reading = await readOne({ "a.jsonl": [submitted("q"), completed, submitted("more")] });
    expect([outline(reading.model), codes(reading)]).toEqual([["human: q", "model: a", "human: more"], ["unfinished"]]);
  });

  test.each([
    ["says that it was cut", event("trace.truncated"), "degraded"],
    ["skips a number", event("session.ended", {}, { seq: 2 }), "degraded"],
    ["has its prompt under a new key", event("context.compiled", { system: "You mind the shop." }), "unknown-records"],
    ["has a line that is no event", { type: "note" }, "unknown-records"],
  ])("a trace that %s is partial", async (_, last, code) => {
    expect(codes(await readOne({ "a.jsonl": [completed, last] }))).toEqual([code]);
  });

  test("traces that were joined are separate sessions", async () => {
    const other = { ...entry("e0", "user.message", { message: user("b") }), sessionId: "t" };
    const models = modelsOf(await readFiles({ "a.jsonl": [completed, other] }));
    expect(models.map((model) => [model.sessions[0].id, model.provenance.verdict, outline(model)])).toEqual([
      ["s", "ok", ["human: q", "model: a"]],
      ["t", "ok", ["human: b"]],
    ]);
  });

  test("a trace that starts at a summary lacks what that replaced", async () => {
    const messagesSnapshot = [{ role: "compactionSummary", summary: "so far" }, user("q")];
    expect(codes(await readOne({ "a.jsonl": [event("model.completed", { messagesSnapshot })] }))).toEqual(["degraded"]);
  });

  test("a bundle has the transcript's entries under its own names", async () => {
    const [asks, answer] = ran("sessions_spawn", accepted);
    const { model } = await readOne({
      "events.jsonl": [
        entry("e0", "session.info", { name: "stock" }),
        entry("e1", "session.thinking_level_change", { thinkingLevel: "low" }),
        entry("e2", "assistant.message", { message: asks }),
        entry("e2:0", "tool.call", { toolCallId: "c", name: "sessions_spawn", arguments: {} }),
        entry("e3", "tool.result", { message: answer }),
        entry("e4", "session.compaction", { summary: "so far", tokensBefore: 90, tokensAfter: 9 }),
      ],
    });
    expect(outline(model)).toEqual(["model: sessions_spawn({})", "tool: sessions_spawn gave out", "summary: so far"]);
    expect(model).toMatchObject({ sessions: [{ title: "stock" }], ledger: { mapped: 5, repeated: 1 } });
    expect(model.trajectories[0]).toMatchObject({
      messages: [{ effort: "low" }, {}, {}],
      compactionRecords: [{ tokensBefore: 90, tokensAfter: 9 }],
      subagentLinks: [{ call: "main.m0.p0", grade: "degraded" }],
    });
  });
});
