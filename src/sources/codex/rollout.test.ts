import { describe, expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";

const line = (type, payload, more = {}) => ({ type, payload, ...more });
const meta = (id, more = {}) => line("session_meta", { id, cli_version: "0.150.0", ...more });
const event = (type, more = {}) => line("event_msg", { type, ...more });
const item = (type, more = {}) => line("response_item", { type, ...more });
const says = (role, text, more = {}) =>
  item("message", { role, content: [{ type: role === "assistant" ? "output_text" : "input_text", text }], ...more });

/** A rollout that opens with a prompt. `told` is what follows that. */
async function read(...records) {
  const { model, inspection } = await readOne({ "a.jsonl": [meta("a"), says("user", "go"), ...records] });
  return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
}

describe("items", () => {
  const kinds = (...content_item_kinds) => ({ internal_chat_message_metadata_passthrough: { content_item_kinds } });

  test.each([
    ["developer", "Be brief.", {}, "system"],
    ["system", "Be brief.", {}, "system"],
    ["user", "<turn_aborted>Stopped.</turn_aborted>", {}, "interruption"],
    ["user", "<user_shell_command>ls</user_shell_command>", {}, "command"],
    ["user", "<user_instructions>Use tabs.</user_instructions>", {}, "harness user"],
    ["user", "# AGENTS.md instructions for /srv", {}, "harness user"],
    ["user", "<environment_context> means what?", kinds("user.text"), "human"],
    ["user", "It is Monday.", kinds("environment.date"), "harness user"],
    ["user", "Go on.", kinds("unknown"), "human"],
  ])("a %s message %j with %j is %s", async (role, text, more, author) => {
    expect((await read(says(role, text, more))).told).toEqual([`${author}: ${text}`]);
  });

  test("the items of one model call are one reply, and a custom tool's input is no JSON", async () => {
    const { main, told } = await read(
      item("reasoning", { summary: [{ type: "summary_text", text: "Patch it." }], encrypted_content: "sealed" }),
      says("assistant", "Patching.", { phase: "commentary" }),
      item("custom_tool_call", { call_id: "c", name: "apply_patch", input: "*** Begin Patch" }),
      item("custom_tool_call_output", { call_id: "c", output: [{ type: "input_text", text: "Done" }] }),
    );
    expect(told).toEqual([
      'model: <reasoning Patch it.> | Patching. | apply_patch("*** Begin Patch")',
      "tool: apply_patch gave Done",
    ]);
    expect(main.messages[1].parts).toMatchObject([{ signature: "sealed" }, {}, { malformed: undefined }]);
  });

  test.each([
    ["NEW_TASK", "task"],
    ["MESSAGE", "harness user"],
  ])("mail of the type %s is %s, without its encrypted part", async (type, author) => {
    const content = [
      { type: "input_text", text: `Message Type: ${type}` },
      { type: "encrypted_content", encrypted_content: "sealed" },
    ];
    const { told, verdict } = await read(item("agent_message", { author: "/root", recipient: "/root/a", content }));
    expect([told, verdict]).toEqual([[`${author}: Message Type: ${type}`], "ok"]);
  });

  test("additional_tools declares the tools of each namespace", async () => {
    const tools = [
      {
        type: "namespace",
        name: "agents",
        tools: [{ type: "function", name: "wait", parameters: { type: "object" } }],
      },
      { type: "custom", name: "exec" },
    ];
    expect((await read(item("additional_tools", { role: "developer", tools }))).model.tools).toMatchObject([
      { name: "wait", declared: true, inputSchema: { type: "object" } },
      { name: "exec", declared: true, inputSchema: { type: "string" } },
    ]);
  });

  test.each([
    [undefined, ["system: Help.", "human: go"]],
    ["paginated", ["human: go"]],
  ])("the header's instructions in the history mode %s", async (history_mode, expected) => {
    const header = meta("a", { base_instructions: { text: "Help." }, history_mode });
    expect(outline((await readOne({ "a.jsonl": [header, says("user", "go")] })).model)).toEqual(expected);
  });

  test("a compaction lists what it kept in the order of the conversation", async () => {
    const rules = says("developer", "Be brief.");
    const replacement_history = [rules.payload, says("user", "go").payload];
    const { main } = await read(rules, line("compacted", { message: "so far", replacement_history }));
    expect(main.contextEpochs[1].kept).toEqual(["main.m0", "main.m1"]);
  });
});

describe("usage", () => {
  const counts = (input_tokens) => ({ input_tokens, output_tokens: 7 });
  const paid = (response_id, usage) => line("token_usage_record", { response_id, model: "gpt-b", usage });
  const counted = (last, total = last) =>
    event("token_count", { info: { last_token_usage: last, total_token_usage: total } });

  test("a usage record gives its reply the tokens and the model, and its copies add nothing", async () => {
    const usage = { ...counts(100), cached_input_tokens: 60, cache_write_input_tokens: 10, reasoning_output_tokens: 4 };
    const { main } = await read(says("assistant", "a"), paid("r1", usage), counted(usage), paid("r1", usage));
    const expected = {
      inputTokens: 100,
      outputTokens: 7,
      cacheReadTokens: 60,
      cacheWriteTokens: 10,
      reasoningTokens: 4,
    };
    expect(main.messages[1]).toMatchObject({ model: "gpt-b", usage: expected });
    expect(main.usage).toEqual(expected);
  });

  test("the call that writes a summary, and one that left no reply, are side calls", async () => {
    const { main, told } = await read(
      paid("r1", counts(20)),
      { ...says("assistant", "so far"), metadata: { compaction_output: true } },
      paid("r2", counts(300)),
      line("compacted", { message: "so far" }),
    );
    expect(told).toEqual(["summary: so far"]);
    expect(main.sideCalls.map(({ purpose, usage }) => [purpose, usage.inputTokens])).toEqual([
      ["other", 20],
      ["compaction", 300],
    ]);
  });

  test("a count whose total did not move is no further call", async () => {
    const { main } = await read(says("assistant", "a"), counted(counts(10)), counted(counts(10)));
    expect(main.usage).toEqual({ inputTokens: 10, outputTokens: 7 });
  });
});

describe("copied history", () => {
  const turn = (turn_id, text) => [event("turn_started", { turn_id }), says("user", text), says("assistant", "ok")];
  const ONE_THEN_TWO = ["inherited human: one", "inherited model: ok", "human: two", "model: ok"];

  test("a subagent's own records start at an ordinal, and the abort that closes the copy never happened", async () => {
    const records = [
      meta("b", { parent_thread_id: "a", forked_from_id: "a", subagent_history_start_ordinal: 6 }),
      meta("a"),
      says("user", "go"),
      event("agent_message", { message: "Delegating." }),
      event("turn_aborted"),
      item("function_call", { call_id: "c", name: "spawn_agent", arguments: "{}" }),
      says("user", "look"),
    ].map((record, ordinal) => ({ ...record, ordinal }));
    const { model } = await readOne({ "b.jsonl": [...records, records.at(-1)] });
    expect(outline(model)).toEqual([
      "inherited task: go",
      "inherited model: Delegating. | spawn_agent({})",
      "task: look",
    ]);
    expect(model.trajectories[0].turns[0].steeringSignal).toBeUndefined();
    expect(model.trajectories[0].messages[1].parts[1].expectsResult).toBe(false);
  });

  test("without its origin, a fork's own turns are those whose ids are later than its own", async () => {
    const id = (tick) => `0190000${tick}-0000-7000-8000-000000000000`;
    const { model, inspection } = await readOne({
      "b.jsonl": [meta(id(3), { forked_from_id: id(1) }), meta(id(1)), ...turn(id(2), "one"), ...turn(id(4), "two")],
    });
    expect([outline(model), inspection.verdict]).toEqual([ONE_THEN_TWO, "ok"]);
    expect(model.sessions).toMatchObject([{ lifecycle: "forked", forkedFrom: id(1) }]);
  });

  test("without turn ids, only the origin's prompts show where the copy ends", async () => {
    const origin = [meta("a"), ...turn(undefined, "one")];
    const fork = [meta("b", { forked_from_id: "a" }), ...origin, ...turn(undefined, "two")];
    expect(outline((await readFiles({ "a.jsonl": origin, "b.jsonl": fork }))[1].model)).toEqual(ONE_THEN_TWO);
    expect((await readOne({ "b.jsonl": fork })).inspection.verdict).toBe("partial");
  });
});

test.each([
  ["a payload that is no object", line("event_msg", 7), "damaged"],
  ["a header without an id", line("session_meta", {}), "damaged"],
  ["a call without a name", item("custom_tool_call", { call_id: "c" }), "damaged"],
  ["a usage record without counts", line("token_usage_record", {}), "damaged"],
  ["a count without its last call", event("token_count", { info: {} }), "damaged"],
  ["a count of rate limits alone", event("token_count", { info: null }), "noise"],
  ["a snapshot", item("ghost_snapshot"), "noise"],
  ["a new record", line("telepathy", {}), "unknown"],
  ["a new item", item("telepathy"), "unknown"],
  ["a new event", event("telepathy"), "unknown"],
])("%s is counted, and adds no message", async (_, record, fate) => {
  const { model, told } = await read(record);
  expect([model.ledger[fate], told]).toEqual([1, []]);
});

describe("what the harness and other agents write", () => {
  const typed = { internal_chat_message_metadata_passthrough: { content_item_kinds: ["user.text"] } };
  const scheduled = { internal_chat_message_metadata_passthrough: { content_item_kinds: ["user.heartbeat"] } };

  test.each([
    ["<heartbeat>\n  <automation_id>a</automation_id></heartbeat>", {}, "task"],
    ["Look again.", scheduled, "task"],
    ["<codex_delegation>\n  <input>Look.</input></codex_delegation>", typed, "task"],
    ["<heartbeat> is what tag?", {}, "human"],
    ["<external_tab>a.txt</external_tab>", {}, "harness user"],
    ["Warning: Your account was flagged for review", {}, "harness user"],
  ])("%j with %j is %s", async (text, more, author) => {
    expect((await read(says("user", text, more))).told).toEqual([`${author}: ${text}`]);
  });

  const mail = { author: "/root", recipient: "/root/a", other_recipients: [], content: "Count them." };

  test.each([
    [line("inter_agent_communication", { ...mail, trigger_turn: true }), "task"],
    [says("assistant", JSON.stringify({ ...mail, trigger_turn: false })), "harness user"],
  ])("the mail %j is no reply", async (record, author) => {
    const { told, verdict } = await read(record);
    expect([told, verdict]).toEqual([[`${author}: Count them.`], "ok"]);
  });

  test("an error that the end of its turn repeats is one notice, and the next turn's is another", async () => {
    const error = { message: "No quota." };
    const end = event("task_complete", { error });
    const { main, told } = await read(event("error", error), end, says("user", "again"), end);
    expect([told, main.turnEndReason]).toEqual([["error: No quota.", "human: again", "error: No quota."], "error"]);
  });

  test.each([
    [event("item_completed", { item: { type: "Extension", kind: "clock.sleep", id: "c" } }), "repeated"],
    [item("configuration_update", { reasoning: { effort: "low" } }), "noise"],
    [line("security_risk_score", {}), "noise"],
    [line("realtime_item", { type: "realtime_session_started" }), "noise"],
    [line("realtime_item", { type: "transcript_segment", role: "user", text: "Hello." }), "unknown"],
    [line("inter_agent_communication", {}), "damaged"],
    [says("critic", "No."), "unknown"],
  ])("%j is counted as %s", async (record, fate) => {
    const { model, told } = await read(record);
    expect([model.ledger[fate], told]).toEqual([1, []]);
  });

  test.each([
    [item("function_call", { call_id: "c", name: "ls", params: "{}" }), "params"],
    [says("assistant", "a", { aside: "I am not sure." }), "aside"],
    [line("compacted", { digest: "So far we have looked." }), "digest"],
    [meta("a", { rules: { text: "Help." } }), "rules"],
  ])("the content of %j is under the unknown key %s", async (record, type) => {
    expect((await read(record)).model.ledger.unknownTypes).toMatchObject([{ level: "field", type }]);
  });
});

describe("continuity", () => {
  const header = (id, more) => ({ ...meta(id, more), timestamp: "2026-03-02T08:00:00Z" });
  const talk = (text) => [says("user", text), says("assistant", "ok")];
  const losses = ({ model }) => model.losses.map(({ loc, message }) => `${loc.line}: ${message}`);
  const sessionsIn = async (...records) =>
    (await readFiles({ "a.jsonl": records })).map(({ model }) => [model.sessions[0].id, ...outline(model)]);

  test("a jump in the ordinals is a loss with its place", async () => {
    const records = [meta("a"), ...talk("one"), ...talk("two")].map((record, ordinal) => ({ ...record, ordinal }));
    expect(losses(await readOne({ "a.jsonl": records.toSpliced(2, 1) }))).toEqual([
      "3: records are missing before this one: `ordinal` is 3 where 2 should come",
    ]);
  });

  test("joined rollouts are sessions of their own, also an origin after its fork", async () => {
    const origin = [header("a"), ...talk("one")];
    expect(await sessionsIn(header("b", { forked_from_id: "a" }), ...talk("two"), ...origin)).toEqual([
      ["b", "human: two", "model: ok"],
      ["a", "human: one", "model: ok"],
    ]);
  });

  test("joined rollouts without envelopes are sessions of their own", async () => {
    const bare = (id) => [
      { id, timestamp: "2025-06-01T08:00:00Z", instructions: null },
      { record_type: "state" },
      says("user", id).payload,
    ];
    expect(await sessionsIn(...bare("a"), ...bare("b"))).toEqual([
      ["a", "human: a"],
      ["b", "human: b"],
    ]);
  });

  test("a rollout that ends before its first prompt does not take the next for a copy", async () => {
    const sessions = await sessionsIn(header("a"), says("developer", "Be brief."), header("b"), ...talk("one"));
    expect(sessions.at(-1)).toEqual(["b", "human: one", "model: ok"]);
  });

  test("a header that is written again later opens no session, and one that is the same doubles nothing", async () => {
    const later = { ...header("a"), timestamp: "2026-03-02T09:00:00Z" };
    const rollout = [header("a"), ...talk("one"), later, ...talk("two")];
    const [first] = await sessionsIn(...rollout, ...rollout);
    expect(first).toEqual(["a", "human: one", "model: ok", "human: two", "model: ok"]);
  });

  test("an early fork names its origin only by a copy of its header", async () => {
    const origin = [header("b"), ...talk("one")];
    const [, fork] = await readFiles({ "a.jsonl": [header("a"), ...origin, ...talk("two")], "b.jsonl": origin });
    expect(outline(fork.model)).toEqual(["inherited human: one", "inherited model: ok", "human: two", "model: ok"]);
    expect([fork.inspection.verdict, fork.model.sessions[0].forkedFrom]).toEqual(["ok", "b"]);
  });

  const child = [header("b", { parent_thread_id: "a" }), ...talk("look")];

  test.each([
    [{ "a.jsonl": talk("one") }, "1: the start of the rollout is missing"],
    [{ "a.jsonl": [...talk("one"), header("a"), ...talk("two")] }, "3: the start of the rollout is missing"],
    [{ "b.jsonl": child }, "1: this is a subagent, read without"],
    [{ "b.jsonl": [header("b", { history_base: { thread_id: "a" } }), ...talk("two")] }, "1: the history that it"],
    [{ "a.jsonl": [header("a"), ...talk("one")], "b.jsonl": [...child, header("c")] }, "4: another rollout is joined"],
  ])("the fragment %# says what is missing", async (files, loss) => {
    expect(losses(await readOne(files))).toEqual([expect.stringContaining(loss)]);
  });
});
