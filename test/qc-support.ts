// One conversation, written once and saved in each of the three formats that the gate meets most.
import { presetSettings } from "../src/analysis/qc/config.js";
import { judgeSession } from "../src/analysis/qc/judge.js";
import { readFiles } from "./support.js";

export const MODEL = "claude-sonnet-4-5";
const SIGNATURE = "EqQBCkYIBxgCKkB2aXRlc3Qtc2lnbmF0dXJlLXRoYXQtaXMtbG9uZy1lbm91Z2gtdG8tYmUtcmVhbA";

/** `raw` is a record that is written as it is, and `blocks` are added to a reply's content as they are. */
export const ask = (text: string) => ({ role: "user", text });
export const answer = (
  text: string,
  more: { thinking?; signature?; calls?; model?; stop?: "limit" | "error"; usage?: false; effort?; blocks? } = {},
) => ({ role: "assistant", text, ...more });
export const result = (id: string, text: string, failed = false) => ({ role: "tool", id, text, failed });
export const raw = (record: object) => ({ record });

let lastId = 0;

/** A reply with one call, and that call's result. */
export function act(name: string, args: unknown, output = "done", failed = false) {
  const id = `call${++lastId}`;
  return [answer("", { calls: [{ id, name, args }] }), result(id, output, failed)];
}

const filled = ({ signature = SIGNATURE, calls = [], model = MODEL, blocks = [], ...entry }) => ({
  signature,
  calls,
  model,
  blocks,
  ...entry,
});
const given = (blocks) => blocks.filter(Boolean);

function claudeCode(entries) {
  const body = (entry, index) => {
    const { role, text, thinking, signature, calls, model, stop, usage, effort, blocks, id, failed } = filled(entry);
    if (role === "user") return { type: "user", message: { role, content: text } };
    if (role === "tool")
      return {
        type: "user",
        message: { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: text, is_error: failed }] },
      };
    const content = given([
      thinking !== undefined && { type: "thinking", thinking, signature },
      text && { type: "text", text },
      ...calls.map((call) => ({ type: "tool_use", id: call.id, name: call.name, input: call.args })),
      ...blocks,
    ]);
    const reason = { limit: "max_tokens", error: "error" }[stop] ?? (calls.length > 0 ? "tool_use" : "end_turn");
    return {
      type: "assistant",
      effort,
      message: {
        id: `msg${index}`,
        role,
        model,
        content,
        stop_reason: reason,
        usage: usage ?? { input_tokens: 9, output_tokens: 3 },
      },
    };
  };
  const envelope = (index) => ({
    uuid: `u${index}`,
    parentUuid: index > 0 ? `u${index - 1}` : null,
    sessionId: "s",
    isSidechain: false,
    userType: "external",
    version: "2.1.80",
  });
  return entries.map((entry, index) => ({ ...envelope(index), ...(entry.record ?? body(entry, index)) }));
}

function openClaw(entries) {
  const message = (entry) => {
    const { role, text, thinking, signature, calls, model, stop, usage, effort, blocks, id, failed } = filled(entry);
    if (role === "user") return { role, content: text, __openclaw: {} };
    if (role === "tool")
      return { role: "toolResult", toolCallId: id, content: [{ type: "text", text }], isError: failed };
    const content = given([
      thinking !== undefined && { type: "thinking", thinking, thinkingSignature: signature },
      text && { type: "text", text },
      ...calls.map((call) => ({ type: "toolCall", id: call.id, name: call.name, arguments: call.args })),
      ...blocks,
    ]);
    const stopReason = { limit: "length", error: "error" }[stop] ?? (calls.length > 0 ? "toolUse" : "stop");
    return {
      role,
      content,
      api: "anthropic-messages",
      provider: "anthropic",
      model,
      responseId: `r${++lastId}`,
      thinkingLevel: effort,
      stopReason,
      usage: usage ?? { input: 9, output: 3 },
      __openclaw: {},
    };
  };
  const timestamp = "2026-03-01T08:00:00.000Z";
  const records = entries.map((entry, index) => ({
    id: `e${index}`,
    parentId: index > 0 ? `e${index - 1}` : null,
    timestamp,
    ...(entry.record ?? { type: "message", message: message(entry) }),
  }));
  return [{ type: "session", version: 4, id: "s", timestamp, cwd: "/home/dev" }, ...records];
}

function hermes(entries) {
  const row = ({ role, text, thinking, signature = SIGNATURE, calls, stop, id, failed }) => {
    if (role === "tool")
      return {
        role,
        tool_call_id: id,
        content: JSON.stringify({ output: text, exit_code: failed ? 1 : 0, error: null }),
      };
    if (role === "user") return { role, content: text };
    return {
      role,
      content: text,
      reasoning_details: thinking === undefined ? null : [{ type: "thinking", thinking, signature }],
      tool_calls: calls?.map((call) => ({
        id: call.id,
        type: "function",
        function: { name: call.name, arguments: typeof call.args === "string" ? call.args : JSON.stringify(call.args) },
      })),
      finish_reason: { limit: "length", error: "error" }[stop] ?? (calls ? "tool_calls" : "stop"),
    };
  };
  const first = (key) => entries.find((entry) => entry[key])?.[key];
  const messages = entries.map((entry, index) => ({ id: index + 1, session_id: "s", ...(entry.record ?? row(entry)) }));
  const settings = JSON.stringify({ reasoning_config: { effort: first("effort") } });
  return [
    {
      id: "s",
      source: "cli",
      model: first("model") ?? MODEL,
      model_config: settings,
      started_at: 1772352000,
      tool_call_count: 0,
      message_count: messages.length,
      messages,
    },
  ];
}

const WRITERS = { "claude-code": claudeCode, openclaw: openClaw, hermes };
export const FORMATS = Object.keys(WRITERS);

/** Each format's name for its shell. */
export const SHELLS = { "claude-code": "Bash", openclaw: "exec", hermes: "terminal" };

export const recordsIn = (format: string, entries: unknown[]) => WRITERS[format](entries.flat(2));

/** One check's result on these files, under the standard preset with `settings` on top. */
export async function judgeFiles(check, files, settings = {}) {
  const [reading] = await readFiles(files);
  const checks = { [check.id]: { ...presetSettings(check, "standard"), enabled: true, ...settings } };
  return judgeSession(reading, [check], { schemaVersion: 1, preset: "standard", checks }).checks[0];
}

export const judge = (check, format: string, entries: unknown[], settings = {}) =>
  judgeFiles(check, { "run.jsonl": recordsIn(format, entries) }, settings);
