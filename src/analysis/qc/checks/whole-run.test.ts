// A run that lacks its start or its end fails, and one that only seems to does not.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { act, answer, ask, FORMATS, judge, judgeFiles, recordsIn } from "../../../../test/qc-support.js";
import { ROOT, readFiles } from "../../../../test/support.js";
import { judgeSession } from "../judge.js";
import { minTurns } from "./min-turns.js";
import { taskClosure } from "./task-closure.js";
import { toolFields } from "./tool-fields.js";
import { toolPairing } from "./tool-pairing.js";

const statusOf = async (check, records, settings = {}) =>
  (await judgeFiles(check, { "run.jsonl": records }, settings)).status;

const streamOf = (source: string) =>
  readFileSync(join(ROOT, "samples", source, "stream.jsonl"), "utf8")
    .trimEnd()
    .split("\n");

const event = (type: string) => ({ type: "event_msg", payload: { type } });
const item = (payload: object) => ({ type: "response_item", payload });
const says = (role: string, phase?: string) => ({
  type: "message",
  role,
  phase,
  content: [{ type: role === "user" ? "input_text" : "output_text", text: "The tax is added twice." }],
});
const rollout = (...records) =>
  [{ type: "session_meta", payload: { id: "t1", cli_version: "0.120.0", originator: "codex_cli_rs" } }, ...records].map(
    (record) => ({ timestamp: "2026-03-02T08:00:00.000Z", ...record }),
  );
const [started, completed, asked] = [event("task_started"), event("task_complete"), item(says("user"))];

describe("a run that is cut after a remark", () => {
  test.each(["claude-code", "codex", "copilot-cli", "kimi"])("fails in the stream of %s", async (source) => {
    const lines = streamOf(source);
    const end = lines.findLastIndex((line) => /"type": ?"(result|turn\.completed|session\.resume_hint)"/.test(line));
    expect(await statusOf(taskClosure, lines.join("\n"))).toBe("pass");
    const { findings } = await judgeFiles(taskClosure, { "run.jsonl": lines.slice(0, end).join("\n") });
    expect(findings[0]?.message.en).toMatch(/^The log stops while the agent is at work/);
  });

  test.each([
    ["gemini-cli", 4],
    ["qwen-code", 2],
  ])("fails in the first lines of the stream of %s", async (source, count) => {
    const { findings } = await judgeFiles(taskClosure, { "run.jsonl": streamOf(source).slice(0, count).join("\n") });
    expect(findings[0]?.message.en).toMatch(/^The log stops while the agent is at work/);
  });

  test.each([
    ["an open turn", [started, asked, item(says("assistant"))], "fail"],
    ["commentary", [asked, item(says("assistant", "commentary"))], "fail"],
    ["a closed turn", [started, asked, item(says("assistant", "commentary")), completed], "pass"],
    ["a final answer before the turn is closed", [started, asked, item(says("assistant", "final_answer"))], "pass"],
    ["a release that marks no turns", [asked, item(says("assistant"))], "pass"],
  ])("in a Codex rollout: %s", async (_, records, status) => {
    expect(await statusOf(taskClosure, rollout(...records))).toBe(status);
  });

  test.each([
    ["2.1.80", [], "fail"],
    ["2.1.80", [{ type: "system", subtype: "turn_duration" }], "pass"],
    ["2.1.80", [{ type: "progress", data: { type: "hook_progress", hookEvent: "Stop" } }], "pass"],
    ["2.1.42", [], "pass"],
  ])("in a transcript of Claude Code %s, with no stop reason and then %j", async (version, after, status) => {
    const entries = [ask("Fix it"), act("Read", {}), answer("Now the tests."), after.map((record) => ({ record }))];
    const records = recordsIn("claude-code", entries).map((record) => ({ ...record, version }));
    records[3].message.stop_reason = null;
    expect(await statusOf(taskClosure, records)).toBe(status);
  });

  test("fails as Responses items", async () => {
    expect(await statusOf(taskClosure, [{ input: [says("user"), says("assistant", "commentary")] }])).toBe("fail");
  });
});

describe("a lost opening prompt", () => {
  const work = [act("read", {}), act("read", {}), answer("It is fixed.")];

  test.each(FORMATS)("fails in %s, also before a later prompt", async (format) => {
    for (const entries of [work, [work, ask("And the docs?"), answer("Done.")]]) {
      const { findings } = await judge(minTurns, format, entries);
      expect(findings.map(({ message }) => message.en)).toEqual([
        expect.stringMatching(/^The opening prompt is missing/),
      ]);
    }
    expect((await judge(minTurns, format, work, { minTurns: 0 })).status).toBe("pass");
  });

  test("is not found in a fork, after a summary, or in a chat that opens with a greeting", async () => {
    const reply = item(says("assistant"));
    const fork = rollout(reply);
    Object.assign(fork[0].payload, { forked_from_id: "t0" });
    const summarised = rollout({ type: "compacted", payload: { message: "So far: the tax." } }, reply);
    const chat = [{ messages: ["assistant", "user", "assistant"].map((role) => ({ role, content: "Good day" })) }];
    const statuses = [rollout(reply), fork, summarised, chat].map((run) => statusOf(minTurns, run, { minReplies: 1 }));
    expect(await Promise.all(statuses)).toEqual(["fail", "pass", "pass", "pass"]);
  });
});

const go = { role: "user", content: "Move my booking" };

test.each([
  ["###STOP###", "pass", 1],
  ["Thanks, goodbye. ###TRANSFER###", "pass", 1],
  ["###OUT-OF-SCOPE###", "pass", 1],
  ["Please stop", "fail", 2],
])("a user's last word %j", async (content, status, turns) => {
  const files = {
    "run.json": { messages: [go, { role: "assistant", content: "It is moved." }, { role: "user", content }] },
  };
  expect((await judgeFiles(taskClosure, files)).status).toBe(status);
  expect((await judgeFiles(minTurns, files)).metrics?.turns).toBe(turns);
});

test.each([
  ["finish", [], "pass"],
  ["transfer_to_human_agents", [], "pass"],
  ["submit", [go, { role: "assistant" }], "fail"],
])("an application's tool %s, followed by %j", async (name, rest, status) => {
  const calls = { role: "assistant", tool_calls: [{ id: "a", function: { name, arguments: "{}" } }] };
  const later = rest.map((message) => ({ content: "", ...message }));
  for (const check of [taskClosure, toolPairing])
    expect(await statusOf(check, [{ messages: [go, calls, ...later] }])).toBe(status);
});

test.each([
  [{ type: "web_search_call", action: { type: "search", query: "tax" } }, "pass"],
  [{ type: "function_call", name: "shell", arguments: "{}" }, "fail"],
])("the call %j, which has no id", async (call, status) => {
  expect(await statusOf(toolFields, rollout(asked, item(call), item(says("assistant"))))).toBe(status);
});

test("a session that goes on in another is not judged on its end, if the input holds that one", async () => {
  const [first] = recordsIn("hermes", [ask("Fix it"), act("read", {})]);
  const [next] = recordsIn("hermes", [ask("Go on"), answer("It is fixed.")]);
  const parent = { ...first, end_reason: "compression", ended_at: first.started_at + 9 };
  const child = { ...next, id: "s2", parent_session_id: "s", started_at: parent.ended_at };
  const config = { schemaVersion: 1, preset: "standard", checks: {} } as const;
  const statuses = async (rows) =>
    (await readFiles({ "run.jsonl": rows })).map(
      (reading) => judgeSession(reading, [taskClosure], config).checks[0]?.status,
    );
  expect(await statuses([parent, child])).toEqual(["skip", "pass"]);
  expect(await statuses([parent])).toEqual(["fail"]);
});

test("calls need no id where the Agents SDK shows that their provider gives none", async () => {
  const call = { type: "function_call", id: "__fake_id__", call_id: "", name: "move", arguments: "{}" };
  const input = [go, call, { type: "function_call_output", call_id: "", output: "moved" }, says("assistant")];
  for (const check of [toolFields, toolPairing]) expect(await statusOf(check, [{ input }])).toBe("pass");
});

test.each([
  [undefined, "pass"],
  ["c9", "fail"],
])("an ATIF step that acts in its text, with a result for the call %s", async (source_call_id, status) => {
  const steps = [
    { step_id: 1, source: "user", message: "List the files" },
    {
      step_id: 2,
      source: "agent",
      message: "Run: ls",
      observation: { results: [{ source_call_id, content: "a.txt" }] },
    },
  ];
  const run = { schema_version: "ATIF-v1.6", session_id: "s", agent: { name: "lister", version: "1" }, steps };
  expect((await judgeFiles(toolPairing, { "trajectory.json": run })).status).toBe(status);
});
