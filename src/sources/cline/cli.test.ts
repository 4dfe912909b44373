import { describe, expect, test } from "vitest";
import { modelsOf, outline, readFiles, readOne } from "../../../test/support.js";

describe("a session", () => {
  const message = (role, content, more = {}) => ({ role, content, ...more });
  const opening = message("user", '<user_input mode="act">go</user_input>', { id: "m1" });
  const document = (messages, more = {}) => ({
    version: 1,
    updated_at: "",
    agent: "lead",
    sessionId: "s",
    messages,
    ...more,
  });
  const use = (name) => message("assistant", [{ type: "tool_use", id: "c", name, input: { task: "look" } }]);
  const give = (content, is_error) => message("user", [{ type: "tool_result", tool_use_id: "c", content, is_error }]);

  /** It opens with a prompt. `told` is what follows that. */
  async function read(messages, files = {}) {
    const { model, inspection } = await readOne({ "s.messages.json": document([opening, ...messages]), ...files });
    return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
  }

  test.each([
    [message("user", "so far", { metadata: { kind: "compaction_summary" } }), ["summary: so far"]],
    [message("user", "Go on.", { metadata: { userRunSpan: 0 } }), ["harness user: Go on."]],
    [
      message("user", '<user_input mode="plan"><mode_notice>Now planning.</mode_notice>why?</user_input>'),
      ["harness user: Now planning.", "human: why?"],
    ],
  ])("who wrote %j", async (record, expected) => expect((await read([record])).told).toEqual(expected));

  test("an image has its bytes beside its type", async () => {
    const { main } = await read([message("user", [{ type: "image", mediaType: "image/png", data: "AAAA" }])]);
    expect(main.messages[1].parts).toMatchObject([{ partType: "image", mediaType: "image/png", byteSize: 3 }]);
  });

  test.each([
    [
      [
        { query: "a", success: true },
        { query: "b", success: false, error: "No file." },
      ],
      { failure: "failed" },
    ],
    [[{ query: "a", success: false, error: "Command was aborted" }], { failure: "cancelled" }],
    [[{ query: "a", success: true, result: "x\n[... output truncated: 9 more]" }], { isError: false, truncated: true }],
  ])("the operations %j", async (content, marks) => {
    expect((await read([use("run_commands"), give(content)])).main.messages[2].parts).toMatchObject([marks]);
  });

  test.each([
    [false, "completed"],
    [true, undefined],
  ])("submit_and_exit with is_error %s ends the turn as %s", async (isError, reason) => {
    expect((await read([use("submit_and_exit"), give("x", isError)])).main.turnEndReason).toBe(reason);
  });

  test.each([
    ["completed", "completed"],
    ["cancelled", "interrupted"],
    ["failed", "error"],
    ["running", "unfinished"],
  ])("the manifest's status %s ends the turn as %s", async (status, reason) => {
    expect((await read([], { "s.json": { session_id: "s", status } })).main.turnEndReason).toBe(reason);
  });

  test.each([
    [1, [{ semantics: "prune", medium: "side-file", atSeq: 1 }], "ok"],
    [9, [], "partial"],
  ])("a compaction without a summary, after %i messages", async (source_message_count, records, expected) => {
    const { main, verdict } = await read([], { "s.compaction.json": { source_message_count, messages: [opening] } });
    expect([main.compactionRecords, verdict]).toMatchObject([records, expected]);
  });

  const child = document([message("user", "other")], {
    agent: "subagent",
    sessionId: "s__agent_1",
    origin: { parentThreadId: "s" },
    system_prompt: "Help.",
  });

  test("a start that failed has no link, and a subagent that no call names hangs from the main thread", async () => {
    const { main, verdict } = await read([use("spawn_agent"), give("x", true)], { "agent_1.messages.json": child });
    expect([main.subagentLinks, verdict]).toMatchObject([[{ call: undefined, child: "sub1" }], "ok"]);
  });

  test("a subagent's own subagent hangs from it", async () => {
    const below = (parentThreadId, sessionId, messages) =>
      document(messages, { agent: "subagent", sessionId, origin: { parentThreadId } });
    const { model } = await read([use("spawn_agent")], {
      "agent_1.messages.json": below("s", "k1", [message("user", "look"), use("spawn_agent")]),
      "agent_2.messages.json": below("k1", "k2", [message("user", "look")]),
    });
    expect(model.trajectories.map(({ subagentLinks }) => subagentLinks)).toMatchObject([
      [{ call: "main.m1.p0", child: "sub1" }],
      [{ call: "sub1.m1.p0", child: "sub2" }],
      [],
    ]);
  });

  test("a subagent without its parent has its system prompt and a task", async () => {
    expect(outline((await readOne({ "agent_1.messages.json": child })).model)).toEqual([
      "system: Help.",
      "task: other",
    ]);
  });

  test.each([
    [opening, "repeated"],
    [message("user"), "damaged"],
    [message("oracle", "a"), "unknown"],
  ])("%j is counted as %s, and adds no message", async (record, fate) => {
    const { model, told } = await read([record]);
    expect([model.ledger[fate], told]).toEqual([1, []]);
  });
});

describe("a stream", () => {
  const ts = "2026-01-01T00:00:00Z";
  const event = (type, more = {}) => ({ ts, type: "agent_event", event: { type, conversationId: "v", ...more } });
  const say = (text, more) => event("content_end", { contentType: "text", text, ...more });
  const closing = (finishReason) => ({ ts, type: "run_result", finishReason });
  const read = (...lines) => readOne({ "out.jsonl": [event("iteration_start"), say("Hi."), ...lines] });

  test("an error follows the text before it", async () => {
    const { model } = await read(event("error", { error: { message: "No quota." } }), closing("error"));
    expect([outline(model), model.trajectories[0].turnEndReason]).toEqual([
      ["model: Hi.", "error: No quota."],
      "error",
    ]);
  });

  test("a subagent has its own thread and its own end", async () => {
    const inner = { agentId: "k", parentAgentId: "lead" };
    const { model } = await read(
      say("seen", inner),
      event("done", { ...inner, reason: "completed" }),
      closing("aborted"),
    );
    expect([outline(model), outline(model, 1)]).toEqual([["model: Hi."], ["model: seen"]]);
    expect(model.trajectories).toMatchObject([
      { turnEndReason: "interrupted", subagentLinks: [{ child: "sub1" }] },
      { turnEndReason: "completed" },
    ]);
  });

  test.each([
    ["no closing line", [], "unfinished"],
    [
      "a new kind of content",
      [event("content_end", { contentType: "telepathy" }), closing("completed")],
      "unknown-records",
    ],
  ])("one with %s is partial", async (_, lines, code) => {
    expect((await read(...lines)).inspection).toMatchObject({ verdict: "partial", reasons: [{ code }] });
  });
});

test("a subagent's messages without their session are a fragment", async () => {
  const origin = { parentThreadId: "p" };
  const messages = [{ role: "user", content: "look" }];
  const file = { version: 1, updated_at: "", agent: "subagent", sessionId: "p__a", origin, messages };
  expect((await readOne({ "a.messages.json": file })).inspection.verdict).toBe("partial");
});

test("joined streams are runs of their own, whether or not the first was closed", async () => {
  const run = (conversationId, text) =>
    [{ type: "iteration_start" }, { type: "content_end", contentType: "text", text }].map((event) => ({
      ts: "2026-01-01T00:00:00Z",
      type: "agent_event",
      event: { ...event, conversationId },
    }));
  const end = { type: "run_result" };
  const readings = await readFiles({ "a.jsonl": [...run("x", "a"), ...run("y", "b"), end, ...run("y", "c"), end] });
  expect(modelsOf(readings).map((model) => outline(model))).toEqual([["model: a"], ["model: b"], ["model: c"]]);
  expect(readings.map(({ inspection }) => inspection.verdict)).toEqual(["partial", "ok", "ok"]);
});
