import { describe, expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";

const line = (type, payload, more = {}) => ({ type, payload, ...more });
const meta = (id, more = {}) => line("session_meta", { id, cli_version: "0.150.0", ...more });
const event = (type, more = {}) => line("event_msg", { type, ...more });
const item = (type, more = {}) => line("response_item", { type, ...more });
const says = (role, text, more = {}) =>
  item("message", { role, content: [{ type: role === "assistant" ? "output_text" : "input_text", text }], ...more });
const completed = (type, more = {}) => event("item_completed", { item: { type, ...more } });
const use = (name, call_id = "c") => item("function_call", { call_id, name, arguments: "{}" });
const give = (output, call_id = "c") => item("function_call_output", { call_id, output });

/** A rollout that opens with a prompt. `told` is what follows that. */
async function read(...records) {
  const { model, inspection } = await readOne({ "a.jsonl": [meta("a"), says("user", "go"), ...records] });
  return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
}

test.each([
  ...["user_message", "agent_message", "agent_reasoning", "agent_reasoning_raw_content", "context_compacted"]
    .concat("web_search_end", "image_generation_end", "view_image_tool_call")
    .map((type) => [type, event(type, { message: "done" })]),
  ...["UserMessage", "AgentMessage", "Reasoning", "ContextCompaction", "WebSearch", "ImageView", "ImageGeneration"]
    .concat("Plan", "HookPrompt", "CollabAgentToolCall")
    .map((type) => [type, completed(type, { id: "i" })]),
])("%s only repeats an item", async (_, copy) => {
  const { model, told } = await read(says("assistant", "done"), copy);
  expect(told).toEqual(["model: done"]);
  expect(model.ledger).toMatchObject({ total: 4, mapped: 3, repeated: 1 });
});

describe("turns", () => {
  test.each([
    ["task_complete", {}, "completed", []],
    ["turn_complete", {}, "completed", []],
    ["turn_aborted", { reason: "interrupted" }, "interrupted", []],
    ["task_complete", { error: { message: "No quota." } }, "error", ["error: No quota."]],
    ["error", { message: "No quota." }, "error", ["error: No quota."]],
  ])("%s with %j ends a turn as %s", async (type, fields, reason, notices) => {
    const { main, told, verdict } = await read(event(type, fields));
    expect([main.turnEndReason, told, verdict]).toEqual([reason, notices, "ok"]);
  });

  test("the end of a turn does not hide its error", async () => {
    const { main } = await read(event("error", { message: "No quota." }), event("task_complete"));
    expect(main.turnEndReason).toBe("error");
  });

  test.each(["task_started", "turn_started"])("a second prompt after %s cuts into the turn", async (start) => {
    const { main } = await read(
      event(start),
      says("user", "first"),
      says("user", "second"),
      event("turn_aborted"),
      says("user", "third"),
      event("task_complete"),
    );
    expect(main.turns.map((turn) => turn.steeringSignal)).toEqual([undefined, "queued-prompt", "interrupt", undefined]);
  });

  test("the latest thread name is the title", async () => {
    const named = (thread_name) => event("thread_name_updated", { thread_name });
    expect((await read(named("Draft"), named("Ports"))).model.sessions[0].title).toBe("Ports");
  });
});

describe("how a call ended", () => {
  const ended = (type, fields) => event(type, { call_id: "c", ...fields });
  const endedItem = (type, fields) => completed(type, { id: "c", ...fields });
  const [FAILED, PASSED] = [{ isError: true, failure: "failed" }, { isError: false }];
  const marksOf = ({ messages }) => {
    const { isError, failure, exitCode, truncated } = messages.at(-1).parts[0];
    return { isError, failure, exitCode, truncated };
  };

  test.each([
    [ended("exec_command_end", { exit_code: 3 }), { ...FAILED, exitCode: 3 }],
    [ended("exec_command_end", { exit_code: 0 }), { ...PASSED, exitCode: 0 }],
    [ended("patch_apply_end", { success: false }), FAILED],
    [ended("patch_apply_end", { success: true }), PASSED],
    [ended("mcp_tool_call_end", { result: { Err: "closed" } }), FAILED],
    [ended("mcp_tool_call_end", { result: { Ok: { content: [], isError: true } } }), FAILED],
    [ended("mcp_tool_call_end", { result: { Ok: { content: [] } } }), PASSED],
    [ended("dynamic_tool_call_response", { success: false }), FAILED],
    [endedItem("CommandExecution", { status: "failed", exit_code: 1 }), { ...FAILED, exitCode: 1 }],
    [endedItem("CommandExecution", { status: "declined" }), { isError: true, failure: "refused" }],
    [endedItem("FileChange", { status: "completed" }), PASSED],
    [endedItem("McpToolCall", { status: "completed", result: { content: [], isError: true } }), FAILED],
    [endedItem("DynamicToolCall", { status: "failed" }), FAILED],
  ])("$payload marks the result, before the output or after it", async (ending, marks) => {
    expect(marksOf((await read(use("f"), ending, give("x"))).main)).toEqual(marks);
    expect(marksOf((await read(use("f"), give("x"), ending)).main)).toEqual(marks);
  });

  test.each(["shell", "shell_command", "local_shell", "container.exec", "exec_command", "write_stdin", "apply_patch"])(
    "the output of %s has an exit code in its header",
    async (tool) => {
      const { main } = await read(use(tool), give("Exit code: 4\nWall time: 1 seconds\nOutput:\nno"));
      expect(marksOf(main)).toEqual({ ...FAILED, exitCode: 4 });
    },
  );

  test.each([
    ["shell", '{"output":"no","metadata":{"exit_code":5}}', { ...FAILED, exitCode: 5 }],
    ["shell", "aborted by user after 2.5s", { failure: "cancelled" }],
    ["shell", "Wall time: 1 seconds\nTotal output lines: 900\nOutput:\na", { truncated: true }],
    ["shell", "Wall time: 1 seconds\nOutput:\nWall time: 2 seconds\nProcess exited with code 9\n", {}],
    ["read_file", "Exit code: 4\nWall time: 1 seconds\nOutput:\nno", {}],
  ])("%s with the output %j", async (tool, output, marks) => {
    expect(marksOf((await read(use(tool), give(output))).main)).toEqual(marks);
  });

  test("an ending belongs to the latest call with its id", async () => {
    const { told } = await read(use("f"), give("x"), use("f"), ended("exec_command_end", { exit_code: 1 }), give("y"));
    expect(told.filter((text) => text.startsWith("tool"))).toEqual(["tool: f gave x", "tool: f failed y"]);
  });

  test("an ending without a call is noise", async () => {
    const { model } = await read(ended("exec_command_end", { exit_code: 1 }));
    expect(model.ledger.noiseTypes).toEqual({ exec_command_end: 1 });
  });

  test.each(["exec", "wait"])("a command that fails inside %s does not fail the script", async (name) => {
    const inner = completed("CommandExecution", { id: "exec-1", command: ["false"], status: "failed", exit_code: 1 });
    const { model, told } = await read(use(name), inner, give("Script completed"));
    expect(told).toEqual([`model: ${name}({})`, `tool: ${name} gave Script completed`]);
    expect(model.ledger).toMatchObject({ total: 5, mapped: 5 });
  });
});

describe("subagents", () => {
  const child = [meta("b", { parent_thread_id: "a" }), says("user", "look"), says("assistant", "seen")];
  const starts = [
    [event("collab_agent_spawn_end", { call_id: "c", new_thread_id: "b" }), give("started")],
    [event("sub_agent_activity", { event_id: "c", kind: "started", agent_thread_id: "b" }), give("started")],
    [completed("SubAgentActivity", { id: "c", kind: "started", agent_thread_id: "b" }), give("started")],
    [event("collab_agent_spawn_end", { call_id: "c", new_thread_id: "b" }), give('{"agent_id":"b"}')],
  ];

  test.each(starts)("$payload.type ties a rollout to its call, once", async (...start) => {
    const { model } = await readOne({
      "a.jsonl": [meta("a"), says("user", "go"), use("spawn_agent"), ...start],
      "b.jsonl": child,
    });
    expect(model.trajectories[0].subagentLinks).toMatchObject([
      { kind: "background", call: "main.m1.p0", child: "sub1" },
    ]);
    expect(outline(model, 1)).toEqual(["task: look", "model: seen"]);
  });

  test("a missing rollout is a loss", async () => {
    const { main, verdict } = await read(use("spawn_agent"), ...starts[0]);
    expect([main.subagentLinks, verdict]).toMatchObject([[{ granularity: "reference", grade: "degraded" }], "partial"]);
  });

  test("other activity starts no subagent", async () => {
    const { main, verdict } = await read(completed("SubAgentActivity", { kind: "interacted", agent_thread_id: "b" }));
    expect([main.subagentLinks, verdict]).toEqual([[], "ok"]);
  });
});
