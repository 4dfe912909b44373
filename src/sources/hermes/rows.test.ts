import { describe, expect, test } from "vitest";
import { databaseWith, outline, readFiles, readOne } from "../../../test/support.js";

const user = (content) => ({ role: "user", content });
const reply = (content, more = {}) => ({ role: "assistant", content, ...more });
const use = (id, name = "terminal", more = {}) =>
  reply(null, { tool_calls: [{ id, type: "function", function: { name, arguments: "{}" }, ...more }] });
const give = (tool_call_id, content) => ({ role: "tool", tool_call_id, content });
const session = (id, rows, more = {}) => ({
  id,
  source: "cli",
  model_config: null,
  started_at: 1,
  tool_call_count: 0,
  messages: rows.map((row) => ({ session_id: id, ...row })),
  ...more,
});

/** An exported session that opens with a prompt. `told` is what follows that. */
async function read(...rows) {
  const { model } = await readOne({ "a.jsonl": [session("a", [user("go"), ...rows])] });
  return { model, messages: model.trajectories[0].messages, told: outline(model).slice(1) };
}

test.each([
  ["system", "Be brief.", "system"],
  ["user", "[SYSTEM: The user has invoked the ship skill.]", "task"],
  ["user", "[IMPORTANT: The user has invoked the ship skill.]", "task"],
  ["user", "[SYSTEM: You are running as a scheduled job.]", "task"],
  ["user", "[System: Go on.]", "harness user"],
  ["user", "[IMPORTANT: Background process 7 ended.]", "harness user"],
  ["user", "[Your active task list was preserved]", "harness user"],
  ["user", "You just executed tool calls but returned an empty response.", "harness user"],
  ["user", "You've reached the maximum number of tool-calling iterations.", "harness user"],
  ["assistant", "I apologize, but I encountered repeated errors: 500", "error"],
  ["user", "[IMPORTANT: You are running as a scheduled cron job.]\n\nCount.", "task"],
  ["user", "Review the conversation above and update the skill library.", "task"],
  ["user", "[ASYNC DELEGATION COMPLETE — d1]\nDone.", "harness user"],
  ["user", "[System note: The gateway is back.]", "harness user"],
  ["user", "[System note: The gateway is back.]\n\nAre you there?", "human"],
  ["user", "Review the conversation above and tell me more.", "human"],
  ["assistant", "Operation interrupted.", "interruption"],
  ["assistant", "I stopped retrying patch because it hit the tool-call guardrail.", "harness assistant"],
  ["assistant", "[System: Go on.]", "model"],
])("a %s row %j is %s", async (role, content, author) => {
  expect((await read({ role, content })).told).toEqual([`${author}: ${content}`]);
});

test.each([
  [{ reasoning: "Hm.", reasoning_content: "Hm." }, [["Hm.", undefined]]],
  [{ reasoning: "Hm.", reasoning_details: '[{"type":"thinking","thinking":"Hm.","signature":"s"}]' }, [["Hm.", "s"]]],
  [
    { reasoning_content: "Hm.", reasoning_details: [{ type: "reasoning.encrypted", data: "s" }] },
    [
      ["Hm.", undefined],
      ["", "s"],
    ],
  ],
  [
    { reasoning: "Hm.", codex_reasoning_items: [{ summary: [{ text: "Hm." }], encrypted_content: "s" }] },
    [["Hm.", "s"]],
  ],
  [use("c", "terminal", { extra_content: { google: { thought_signature: "s" } } }), [["", "s"]]],
])("the reasoning of %j is kept once, with its signature", async (columns, expected) => {
  const thoughts = (await read(reply("a", columns))).messages[1].parts.filter(
    ({ partType }) => partType === "reasoning",
  );
  expect(thoughts.map(({ content, signature }) => [content, signature])).toEqual(expected);
});

test.each([
  [
    { ...user("a"), api_content: "Note.\n\na\n\nMemory." },
    ["harness user: Note.", "human: a", "harness user: Memory."],
  ],
  [{ ...user("a"), api_content: "b" }, ["human: a", "harness user: b"]],
  [{ ...user("a"), _pre_verify_synthetic: true }, ["harness user: a"]],
  [reply("a", { mirror: true }), ["harness assistant: a"]],
])("the row %j gives %j", async (row, lines) => expect((await read(row)).told).toEqual(lines));

test.each([
  [[reply("b")], "partial"],
  [[user("[System: Check.]"), reply("b")], "ok"],
  [[], "ok"],
])("a reply that was sent back for proof, and then %j, is %s", async (rows, verdict) => {
  const { model } = await read(reply("a", { finish_reason: "verification_required" }), ...rows);
  expect(model.provenance.verdict).toBe(verdict);
});

test("a reply may be only in its Codex items", async () => {
  const codex_message_items = [{ type: "message", content: [{ type: "output_text", text: "Done." }] }];
  expect((await read(reply("", { codex_message_items }))).told).toEqual(["model: Done."]);
});

test("a list of parts is decoded", async () => {
  const parts = [
    { type: "text", text: "See" },
    { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
  ];
  expect((await read(user(`\0json:${JSON.stringify(parts)}`))).told).toEqual(["human: See | <image>"]);
});

test.each([
  ["approval_required", "refused"],
  ["cancelled", "cancelled"],
])("a result with the status %s is %s", async (status, failure) => {
  expect((await read(use("c"), give("c", JSON.stringify({ status })))).messages[2].parts[0].failure).toBe(failure);
});

test("a summary that is joined after a message is split off", async () => {
  const { told } = await read(user("[PRIOR CONTEXT]\nGo on\n[END OF PRIOR CONTEXT]\n[CONTEXT COMPACTION] s"));
  expect(told).toEqual(["summary: [CONTEXT COMPACTION] s", "human: Go on"]);
});

test.each([
  [{ role: "user" }, "damaged"],
  [use("c", "terminal", { function: { arguments: "{}" } }), "damaged"],
  [{ role: "assistant", said: "42" }, "unknown"],
  [use("c", "terminal", { function: { name: "terminal", args: "{}" } }), "unknown"],
  [{ role: "oracle", content: "a" }, "unknown"],
])("the row %j is counted as %s", async (row, fate) => expect((await read(row)).model.ledger[fate]).toBe(1));

describe("sessions", () => {
  test.each([
    [{ effort: "high" }, "high"],
    [{ enabled: false }, "none"],
  ])("one has its system prompt, and with %j the effort %s", async (reasoning_config, effort) => {
    const columns = { system_prompt: "Help.", model_config: JSON.stringify({ reasoning_config }) };
    const { model } = await readOne({ "a.jsonl": [session("a", [reply("ok")], columns)] });
    expect([outline(model), model.trajectories[0].messages[1].effort]).toEqual([
      ["system: Help.", "model: ok"],
      effort,
    ]);
  });

  test.each([
    [{ token_count: null }, false],
    [{ token_count: null, reasoning: null }, true],
  ])("rows with the columns %j can record reasoning: %s", async (columns, expected) => {
    const { model } = await readOne({ "a.jsonl": [session("a", [reply("ok", columns)])] });
    expect(model.capabilities.reasoning).toBe(expected);
  });

  test("a branch that names its parent knows copied calls and results by their ids", async () => {
    const columns = { parent_session_id: "p", started_at: 2, model_config: '{"_branched_from":"p"}' };
    const [, { model }] = await readFiles({
      "a.jsonl": [
        session("p", [use("c"), give("c", "long")]),
        session("b", [use("c"), give("c", "cut"), user("x")], columns),
      ],
    });
    expect(outline(model)).toEqual(["inherited model: terminal({})", "inherited tool: terminal gave cut", "human: x"]);
    expect(model.sessions).toMatchObject([{ lifecycle: "forked", forkedFrom: "p" }]);
  });

  test("a continuation finds its copies at the end of a parent that repeats itself", async () => {
    const prompts = (...texts) => texts.map(user);
    const [, { model }] = await readFiles({
      "a.jsonl": [
        session("p", prompts("a", "a", "a", "b"), { end_reason: "compression", ended_at: 2 }),
        session("c", prompts("[CONTEXT SUMMARY]: s", "a", "a", "b", "c"), { parent_session_id: "p", started_at: 3 }),
      ],
    });
    expect(model.trajectories[0].messages.map(({ inherited }) => inherited === true)).toEqual([
      false,
      true,
      true,
      true,
      false,
    ]);
    expect(model.sessions[0].lifecycle).toBe("resumed");
    expect(model.trajectories[0].compactionRecords).toMatchObject([{ medium: "new-session", grade: undefined }]);
  });

  const child = session("k", [user("look")], { source: "subagent", parent_session_id: "a" });

  test("a subagent that no call names hangs from its parent", async () => {
    const { model } = await readOne({ "a.jsonl": [session("a", [user("go")]), child] });
    expect(model.trajectories[0].subagentLinks).toMatchObject([{ call: undefined, child: "sub1" }]);
  });

  const times = { session_start: "2026-01-01T00:00:00", last_updated: "2026-01-01T00:00:09" };

  test.each([
    ["an export", child],
    ["a snapshot", { session_id: "k", platform: "subagent", base_url: "", ...times, messages: [user("look")] }],
  ])("a subagent alone in %s has a task, and lacks its parent", async (_, record) => {
    const { model } = await readOne({ "a.jsonl": [record] });
    expect([outline(model), model.provenance.verdict]).toEqual([["task: look"], "partial"]);
  });

  test.each([
    [{ message_count: 1 }, "ok"],
    [{ message_count: 2 }, "partial"],
    [{ message_count: 2, rewind_count: 1 }, "ok"],
    [{ instructions: "You mind the shop." }, "partial"],
    [{ system_prompt: null, handoff_error: "The chat was not found." }, "ok"],
  ])("one message, with the columns %j, is %s", async (columns, verdict) => {
    expect((await readOne({ "a.jsonl": [session("a", [user("go")], columns)] })).inspection.verdict).toBe(verdict);
  });

  test.each([
    ["go", "ok"],
    ["stop", "partial"],
  ])("of joined exports the fuller is read, and with %j in the other it is %s", async (prompt, verdict) => {
    const { model } = await readOne({
      "a.jsonl": [session("a", [user(prompt)]), session("a", [user("go"), reply("ok")])],
    });
    expect([outline(model), model.provenance.verdict]).toEqual([["human: go", "model: ok"], verdict]);
  });

  test("a subagent that is exported twice counts once", async () => {
    const rows = [session("a", [user("go")]), child];
    expect((await readOne({ "a.jsonl": [...rows, ...rows] })).model.trajectories).toHaveLength(2);
  });

  test("messages whose session row is gone are still read", async () => {
    const { model, inspection } = await readOne({
      "state.db": databaseWith(`
        CREATE TABLE sessions (id TEXT, source TEXT, model_config TEXT, started_at REAL);
        CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT, tool_call_id TEXT,
          tool_calls TEXT, tool_name TEXT);
        INSERT INTO messages (session_id, role, content) VALUES ('gone', 'user', 'go'), ('gone', 'assistant', 'ok');`),
    });
    expect([model.sessions[0].id, outline(model), inspection.verdict]).toEqual([
      "gone",
      ["human: go", "model: ok"],
      "partial",
    ]);
  });
});

test.each([
  ["human", "human"],
  ["gpt", "model"],
])("a batch's summary is split off a turn from %s, and what it replaced is missing", async (from, author) => {
  const summary = "[CONTEXT COMPACTION] s\n--- END OF CONTEXT SUMMARY ---";
  const conversations = [{ from, value: `${summary}\n\nGo on` }];
  const { model } = await readOne({ "a.jsonl": [{ conversations, toolsets_used: [], tool_stats: {} }] });
  expect([outline(model), model.grades.CompactionRecord]).toEqual([
    [`summary: ${summary}`, `${author}: Go on`],
    "degraded",
  ]);
});
