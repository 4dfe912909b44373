// What ZCode keeps outside its messages: exit codes, requests that left no reply, and the system prompt.
import { asName, asObject, asObjects, lookUp } from "../../base/json.js";
import { MAPPED, noise, REPEATED } from "../../builder/fate.js";
import { dataOf } from "../opencode/database.js";
import type { RawMessage, SessionRows } from "../opencode/stored.js";
import { usageOf } from "../opencode/usage.js";

export function exitCodesOf({ database, id, session }: SessionRows): Map<unknown, number> {
  const codes = new Map<unknown, number>();
  session.read(database.rows("tool_usage", { where: { session_id: id } }), ({ tool_call_id, exit_code }) => {
    if (typeof exit_code !== "number") return REPEATED;
    codes.set(tool_call_id, exit_code);
    return MAPPED;
  });
  return codes;
}

const PURPOSES = {
  compact: "compaction",
  session_title: "title",
  main_turn: "discarded",
  subagent: "discarded",
} as const;

export function readSideCalls(entries: readonly RawMessage[], { database, id, session, thread }: SessionRows): void {
  const counted = new Set<unknown>(entries.filter(({ value }) => usageOf(asObject(value))).map((entry) => entry.id));
  session.read(database.rows("model_usage", { where: { session_id: id } }), (row, loc) => {
    if (counted.has(row.assistant_message_id)) return REPEATED;
    const cache = { read: row.cache_read_input_tokens, write: row.cache_creation_input_tokens };
    const tokens = { input: row.input_tokens, output: row.output_tokens, reasoning: row.reasoning_tokens, cache };
    const usage = usageOf({ tokens }, { inclusiveTokens: true });
    thread.sideCall({ loc }, lookUp(PURPOSES, row.query_source) ?? "other", usage, asName(row.model_id));
    return usage ? MAPPED : noise("request-without-usage");
  });
}

/** Each compaction clears the snapshot, so it is the prompt of what follows the last one. */
export function withSystemPrompt(list: readonly RawMessage[], { database, id, session }: SessionRows): RawMessage[] {
  const prompts: RawMessage[] = [];
  for (const row of database.rows("session_entry", { where: { session_id: id, type: "runtime/prompt_snapshot" } })) {
    const record = dataOf(row);
    const text = asObjects(asObject(record.value).system)
      .flatMap(({ content }) => asName(content) ?? [])
      .join("\n\n");
    if (text === "") session.read([record], () => noise("cleared-prompt"));
    else prompts.push({ value: { type: "system", text }, loc: row.loc, parts: [] });
  }
  const start = list.findLastIndex(({ value }) => asObject(value).type === "compaction") + 1;
  return [...list.slice(0, start), ...prompts, ...list.slice(start)];
}
