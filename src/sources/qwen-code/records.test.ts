import { describe, expect, test } from "vitest";
import { folderWith, modelsOf, outline, readFiles, readOne, readPath } from "../../../test/support.js";

const user = (text, more = {}) => ({ type: "user", message: { role: "user", parts: [{ text }] }, ...more });
const reply = (part, more = {}) => ({ type: "assistant", message: { role: "model", parts: [part] }, ...more });
const system = (subtype, systemPayload = {}) => ({ type: "system", subtype, systemPayload });

describe("a transcript", () => {
  const chain = (records, shared = {}) =>
    records.map((record, index) => ({
      uuid: `u${index}`,
      parentUuid: index === 0 ? null : `u${index - 1}`,
      sessionId: "s",
      ...shared,
      ...record,
    }));
  const telemetry = (name, more = {}) =>
    system("ui_telemetry", { uiEvent: { "event.name": `qwen-code.${name}`, ...more } });
  const use = (name) => reply({ functionCall: { id: "c", name, args: {} } });

  /** It opens with a prompt and a reply. `told` is what follows those. */
  async function read(records, files = {}) {
    const { model, inspection } = await readOne({
      "chats/s.jsonl": chain([user("go"), reply({ text: "ok" }), ...records]),
      ...files,
    });
    return { model, main: model.trajectories[0], told: outline(model).slice(2), verdict: inspection.verdict };
  }

  test.each(["background_task_completed", "agent_retry", "goal_turn_end"])("%s is noise", async (subtype) => {
    const { model, verdict } = await read([system(subtype)]);
    expect([verdict, model.ledger.noise]).toEqual(["ok", 1]);
  });

  test.each([0, 1])("without its record %i, the loss has its place", async (index) => {
    const records = chain([user("go"), reply({ text: "a" }), user("on"), reply({ text: "b" })]).toSpliced(index, 1);
    const { model } = await readOne({ "s.jsonl": records });
    expect(model.losses).toMatchObject([{ loc: { line: index + 1 } }]);
  });

  test.each([
    [reply({ functionCall: { id: "c", name: "glob", given: { a: 1 } } }), "given"],
    [reply({ said: "a", thoughtSignature: "s" }), "said"],
    [system("slash_command", { phase: "invocation", typed: "/stats" }), "typed"],
    [{ ...user(""), message: { parts: [{ functionResponse: { response: {}, parts: [{ note: "a" }] } }] } }, "note"],
  ])("%j is drift", async (record, type) => {
    expect((await read([record])).model.ledger.unknownTypes).toMatchObject([{ level: "field", type }]);
  });

  describe("joined", () => {
    const run = (sessionId, more) => chain([user(sessionId), reply({ text: "ok" })], { sessionId, ...more });
    const agent = (sessionId, agentId = "x") => run(sessionId, { isSidechain: true, agentId });

    test.each(["", "/chats/all.jsonl"])("sessions get their own subagents, with the PATH .%s", async (name) => {
      const folder = folderWith({
        "chats/all.jsonl": [...run("s"), ...run("t")],
        "subagents/t/agent-x.jsonl": agent("t"),
        "subagents/t/agent-x - Copy.jsonl": agent("t").slice(0, 1),
      });
      const models = modelsOf(await readPath(folder + name));
      expect(models.map((model) => model.trajectories.map((_, index) => outline(model, index).join()))).toEqual([
        ["human: s,model: ok"],
        ["human: t,model: ok", "task: t,model: ok"],
      ]);
    });

    test("with itself, a message of several records comes once", async () => {
      const records = [...run("s"), { ...run("s")[1], ...reply({ text: "more" }) }];
      const { model } = await readOne({ "s.jsonl": [...records, ...records] });
      expect(outline(model)).toEqual(["human: s", "model: ok | more"]);
    });

    test("subagents are not ok, with their session or without", async () => {
      const files = { "subagents/s/agent-x.jsonl": [...agent("s"), ...agent("s", "y")] };
      const readings = [...(await readFiles(files)), ...(await readFiles({ ...files, "chats/s.jsonl": run("s") }))];
      expect(readings.map(({ inspection }) => `${inspection.session} ${inspection.verdict}`)).toEqual([
        "s/x partial",
        "s/y partial",
        "s partial",
      ]);
    });
  });

  test.each([
    [user("a", { provenance: "real_user" }), "human: a", undefined],
    [user("a", { subtype: "mid_turn_user_message" }), "human: a", "queued-prompt"],
    [user("a", { provenance: "goal_runtime" }), "harness user: a", undefined],
    [user("a", { subtype: "notification" }), "harness user: a", undefined],
    [user("a", { externalInputKind: "notification" }), "harness user: a", undefined],
    [user("a", { subtype: "cron" }), "task: a", undefined],
    [system("slash_command", { phase: "invocation", rawCommand: "/stats" }), "command: /stats", undefined],
  ])("who wrote %j", async (record, expected, signal) => {
    const { main, told } = await read([record]);
    expect([told, main.turns[0].steeringSignal]).toEqual([[expected], signal]);
  });

  test.each([
    [reply({ text: "ok" }, { uuid: "u1" }), "repeated"],
    [system("slash_command", { phase: "result" }), "noise"],
    [system("attribution_snapshot"), "noise"],
    [system("chat_compression", { info: { compressionStatus: 2 } }), "noise"],
    [telemetry("tool_call"), "noise"],
    [telemetry("api_response", { prompt_id: "s#explore#0", input_token_count: 9 }), "noise"],
    [telemetry("api_error", { prompt_id: "s#explore#0", error_message: "No quota." }), "noise"],
    [system("chat_compression"), "damaged"],
    [user("a", { uuid: undefined }), "damaged"],
    [{ type: "user", message: {} }, "damaged"],
    [{ type: "telepathy" }, "unknown"],
    [system("telepathy"), "unknown"],
  ])("%j is counted as %s, and adds nothing", async (record, fate) => {
    const { model, main, told } = await read([record]);
    expect([model.ledger[fate], told, main.usage]).toEqual([1, [], undefined]);
  });

  test("a custom title is the session's", async () => {
    expect((await read([system("custom_title", { customTitle: "Ports" })])).model.sessions[0].title).toBe("Ports");
  });

  test("records that share a uuid are one message", async () => {
    const { main, told } = await read([
      ...["a", "b"].map((text) => user(text, { uuid: "x" })),
      reply({ text: "c" }, { uuid: "y" }),
      { type: "assistant", uuid: "y", usageMetadata: { promptTokenCount: 9 } },
    ]);
    expect([told, main.messages[3].usage]).toEqual([["human: a | b", "model: c"], { inputTokens: 9 }]);
  });

  test("a memory agent's call is a side call", async () => {
    const call = telemetry("api_response", {
      prompt_id: "s#auto-memory-extractor#0",
      model: "q",
      input_token_count: 9,
    });
    expect((await read([call])).main.sideCalls).toMatchObject([
      { purpose: "other", model: "q", usage: { inputTokens: 9 } },
    ]);
  });

  test("a denied call is refused", async () => {
    const { told } = await read([
      use("edit"),
      {
        type: "tool_result",
        message: { role: "user", parts: [{ functionResponse: { id: "c", name: "edit", response: { error: "No." } } }] },
        toolCallResult: { callId: "c", status: "error", errorType: "execution_denied" },
      },
    ]);
    expect(told[1]).toBe("tool: edit refused No.");
  });

  test.each([
    ["<state_snapshot>s</state_snapshot>", "manual", { semantics: "summary", trigger: "manual", summary: "main.m2" }],
    ["go", "token_limit", { semantics: "prune", trigger: "auto", summary: undefined }],
  ])("a compression whose history opens with %j", async (text, triggerReason, expected) => {
    const info = { compressionStatus: 1, triggerReason, originalTokenCount: 900, newTokenCount: 50 };
    const { main } = await read([system("chat_compression", { info, compressedHistory: [user(text).message] })]);
    expect(main.compactionRecords).toMatchObject([{ ...expected, tokensBefore: 900, tokensAfter: 50 }]);
  });

  test("a fork's copies are inherited", async () => {
    const records = [user("go", { forkedFrom: { sessionId: "origin" } }), reply({ text: "ok" })];
    const { model } = await readOne({ "s.jsonl": chain(records) });
    expect(outline(model)).toEqual(["inherited human: go", "model: ok"]);
    expect(model.sessions).toMatchObject([{ lifecycle: "forked", forkedFrom: "origin" }]);
  });

  const child = chain([user("look"), reply({ text: "seen" })], { isSidechain: true, agentId: "x" });

  test.each(["agent", "task"])("the meta file ties a background subagent to its call of %s", async (name) => {
    const { main } = await read([use(name)], {
      "subagents/s/agent-x.jsonl": child,
      "subagents/s/agent-x.meta.json": { toolUseId: "c", isBackgrounded: true },
    });
    expect(main.subagentLinks).toMatchObject([{ kind: "background", call: "main.m2.p0", child: "sub1" }]);
  });

  test("a subagent without its parent has a task and an id of its own", async () => {
    const { model } = await readOne({ "agent-x.jsonl": child });
    expect([model.sessions[0].id, outline(model)]).toEqual(["s/x", ["task: look", "model: seen"]]);
  });
});

describe("an export as JSON Lines", () => {
  const metadata = { type: "session_metadata", sessionId: "s", exportTime: "2026-01-01T00:00:00Z", promptCount: 1 };
  const shown = (title, status, more = {}) => ({
    type: "tool_call",
    toolCall: { toolCallId: "c", title, status, rawInput: {}, ...more },
  });
  const read = async (record) => (await readOne({ "e.jsonl": [metadata, user("go", { uuid: "u" }), record] })).model;

  test.each([
    ["WriteFile", "write_file"],
    ["Edit", "edit"],
    ["Shell", "run_shell_command"],
    ["Glob", "glob"],
    ["Grep", "grep_search"],
    ["ListFiles", "list_directory"],
    ["WebFetch", "web_fetch"],
    ["TodoWrite", "todo_write"],
    ["Agent", "agent"],
    ["lookup", "lookup"],
  ])("an unfinished call with the title %s is one of %s", async (title, name) => {
    expect(outline(await read(shown(`${title}: a`, "in_progress")))).toEqual(["human: go", `model: ${name}({})`]);
  });

  test.each([
    ["completed", false],
    ["failed", true],
  ])("a call with the status %s is an error: %s", async (status, isError) => {
    expect((await read(shown("Edit", status))).trajectories[0].messages[2].parts).toMatchObject([{ isError }]);
  });

  test.each([
    [330, undefined],
    [900, [{ count: "totalTokens", stated: 900, counted: 330, cause: "unrecorded" }]],
  ])("a total of %i tokens is compared with its replies", async (totalTokens, discrepancies) => {
    const usageMetadata = { promptTokenCount: 300, candidatesTokenCount: 30 };
    const reply = { type: "assistant", message: { role: "assistant", parts: [{ text: "Done." }] }, usageMetadata };
    const { model } = await readOne({ "e.jsonl": [{ ...metadata, totalTokens }, user("go", { uuid: "u" }), reply] });
    const usage = { inputTokens: 300, incomplete: discrepancies && true };
    expect(model.trajectories[0]).toMatchObject({ usage, discrepancies });
  });

  test("a failed call has its output and its exit code", async () => {
    const content = [{ type: "content", content: { type: "text", text: "no rule" } }];
    const model = await read(shown("Shell", "failed", { content, rawOutput: { exitCode: 2 } }));
    expect(model.sessions[0].id).toBe("s");
    expect(model.trajectories[0].messages[2].parts).toMatchObject([
      { content: "no rule", failure: "failed", exitCode: 2 },
    ]);
  });

  test.each([
    ["system", "noise"],
    ["tool_call", "damaged"],
    ["assistant", "damaged"],
    ["telepathy", "unknown"],
  ])("an empty %s record is counted as %s", async (type, fate) => expect((await read({ type })).ledger[fate]).toBe(1));
});
