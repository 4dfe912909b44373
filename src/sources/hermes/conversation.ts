// Hermes's messages, which have one shape in the store, the export, the snapshot and the gateway's log.
import {
  asCount,
  asName,
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
  unwrapJson,
} from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, REPEATED, unknown } from "../../builder/fate.js";
import { type Block, reasoning, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, PlacedCompaction, Thread } from "../../builder/thread.js";
import { fromEpochSeconds, fromIso } from "../../builder/time.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { declareOpenAiTools, openAiCalls, openAiContent } from "../shared/openai.js";
import type { MessageRow } from "./copies.js";
import { addHarnessText } from "./harness-text.js";
import { headOf, keepAround, markKeptReplies, noteShortened } from "./kept.js";
import { ROW, SESSION } from "./keys.js";
import { outcomeOf } from "./marks.js";
import { unfinishedIn } from "./unfinished.js";

const listIn = (value: unknown): JsonObject[] => asObjects(unwrapJson(value));
const joinedText = (value: unknown): string =>
  asObjects(value)
    .map((part) => asString(part.text) ?? "")
    .join("\n");

/** The same reasoning is stored up to three times. The signed form says the most. */
function reasoningOf(row: JsonObject): Block[] {
  const plain = asName(row.reasoning) ?? asString(row.reasoning_content);
  const blocks = [
    ...listIn(row.reasoning_details).map((item) =>
      reasoning(item.thinking ?? item.text ?? item.summary, item.signature ?? item.data),
    ),
    ...listIn(row.codex_reasoning_items).map((item) => reasoning(joinedText(item.summary), item.encrypted_content)),
    ...listIn(row.tool_calls).map((item) =>
      reasoning("", asObject(asObject(item.extra_content).google).thought_signature),
    ),
  ].filter((block) => block !== undefined);
  if (!plain?.trim()) return blocks;
  const signed = blocks.filter(({ signature }) => signature !== undefined);
  return signed.some(({ content }) => content) ? blocks : [reasoning(plain), ...signed];
}

/** After a reply that ended so, Hermes sends a prompt of its own, and does not save it. */
const SENT_BACK = new Set<unknown>(["verification_required", "verify_hook_continue", "kanban_terminal_required"]);

export const UNSAVED_PROMPT = {
  en: "it follows another reply, and Hermes did not save the prompt that it sent between them",
  zh: "它紧跟在另一条回复之后，而 Hermes 没有保存两者之间发送的提问",
};

/** `api_content` is the text as it was sent, with what Hermes put around it. */
function addPrompt(thread: Thread, at: At, row: JsonObject): void {
  const [typed = "", sent = typed] = [asString(row.content), asString(row.api_content)];
  const start = sent.indexOf(typed);
  const [before, after] = start < 0 ? ["", sent] : [sent.slice(0, start), sent.slice(start + typed.length)];
  if (before.trim()) thread.injected(at, before.trim());
  const seq = thread.messages.length;
  const isFlagged = row.mirror || Object.keys(row).some((key) => key.endsWith("_synthetic") && row[key]);
  if (isFlagged) thread.injected(at, openAiContent(row.content));
  else if (!addHarnessText(thread, at, "user", typed)) thread.prompt(at, openAiContent(row.content));
  if (!after.trim()) return;
  const added = thread.injected(at, after.trim());
  const words = thread.messages[seq]?.parts[0];
  if (start >= 0 || !words) return;
  // All of the prompt was reworded, and is sent once, in those words.
  words.sentAs = sent;
  added.sent = false;
}

function addReply(thread: Thread, at: At, row: JsonObject, effort: string | undefined): void {
  const said = row.content
    ? openAiContent(row.content)
    : listIn(row.codex_message_items).map((item) => text(joinedText(item.content)));
  const parts = [...reasoningOf(row), ...said, ...openAiCalls(row.tool_calls)];
  const onlyText = parts.length === 1 && typeof row.content === "string";
  if (onlyText && addHarnessText(thread, at, "assistant", String(row.content))) return;
  // What another session sent to this chat.
  if (row.mirror) thread.madeUp(at, parts).sent = true;
  else thread.reply(at, { parts, model: thread.model, effort, stopReason: row.finish_reason });
}

/** A model may send an empty name, and then the key is still there. */
function hasSoundCalls({ tool_calls: calls }: JsonObject): boolean {
  return !calls || (Array.isArray(calls) && calls.every((call) => "name" in asObject(asObject(call).function)));
}

function addRow(session: SessionBuilder, thread: Thread, at: At, row: JsonObject, effort: string | undefined): Fate {
  const { role, content } = row;
  session.checkKeys(row, at.loc, ROW);
  switch (role) {
    case "session_meta":
      declareOpenAiTools(session, at.loc, row.tools);
      thread.model = asName(row.model) ?? thread.model;
      return MAPPED;
    case "system":
      thread.system(at, openAiContent(content));
      return MAPPED;
    case "user":
      if (content === undefined) return MALFORMED;
      addPrompt(thread, at, row);
      return MAPPED;
    case "assistant":
      addReply(thread, at, row, effort);
      return hasSoundCalls(row) ? MAPPED : MALFORMED;
    case "tool":
      thread.result(at, {
        ...outcomeOf(asString(content) ?? ""),
        callId: row.tool_call_id,
        toolName: row.tool_name ?? row.name,
        content: openAiContent(isObject(content) && content._multimodal ? content.content : content),
      });
      return MAPPED;
    default:
      return unknown(role, "role");
  }
}

export const COMPACTED_AWAY = {
  en: "the messages that a compaction replaced are not in this input; Hermes's state.db may hold them",
  zh: "被压缩替换掉的消息不在这份输入中；Hermes 的 state.db 里可能还有",
};

interface Settings {
  readonly effort?: string;
  /** The first summary is what opened this session. */
  readonly continues?: boolean;
  readonly isBranch?: boolean;
}

function addCompaction(thread: Thread, at: At, { summary, kept }: MessageRow, settings: Settings): PlacedCompaction {
  const medium = settings.continues && thread.compactions.length === 0 ? "new-session" : "inline";
  const details = { semantics: "summary", medium, summary } as const;
  if (kept) return thread.compaction({ ...at, inherited: false }, details);
  const head = headOf(thread);
  const placed = thread.compaction(at, { ...details, lost: at.inherited ? undefined : COMPACTED_AWAY });
  keepAround(placed, head);
  return placed;
}

/** Reads what a session's row or snapshot says before its messages, of which the input holds `held`. */
export function readOpening(session: SessionBuilder, thread: Thread, row: JsonObject, loc: Loc, held: number): void {
  thread.model = asName(row.model);
  const prompt = asName(row.system_prompt);
  if (prompt) thread.systemPrompt({ loc }, prompt);
  if (row.system_prompt === undefined) session.checkKeys(row, loc, SESSION);
  const stated = asCount(row.message_count) ?? 0;
  // A rewind leaves the count as it was.
  if (held < stated && !row.rewind_count)
    session.lose("Message", loc, {
      en: `\`message_count\` is ${stated}, and the session holds ${held} messages`,
      zh: `\`message_count\` 为 ${stated}，而会话中有 ${held} 条消息`,
    });
}

export function readConversation(
  session: SessionBuilder,
  thread: Thread,
  entries: readonly MessageRow[],
  settings: Settings = {},
): void {
  const messages = new Map<MessageRow | undefined, readonly Message[] | undefined>();
  const compactions = new Map<PlacedCompaction, { kept: readonly MessageRow[]; headLength: number }>();

  let awaitsPrompt = false;

  function compact(at: At, entry: MessageRow): void {
    const { kept } = entry;
    const placed = addCompaction(thread, at, entry, settings);
    if (kept) compactions.set(placed, { kept, headLength: kept.filter((copy) => messages.has(copy)).length });
  }

  function add(entry: MessageRow, time: unknown, loc: At["loc"]): Fate {
    const { row, summary, original, kept } = entry;
    const repeats = messages.has(original);
    const inherited = original !== undefined && !repeats;
    const at = { loc, timestamp: fromEpochSeconds(time) ?? fromIso(time), abandoned: entry.rewound, inherited };
    if (summary !== undefined && (kept || !repeats)) compact(at, entry);
    if (repeats) {
      if (row) noteShortened(thread, row, messages.get(original)?.[0]);
      messages.set(entry, messages.get(original));
      return kept ? MAPPED : REPEATED;
    }
    if (awaitsPrompt && row?.role === "assistant" && !inherited) thread.gap(loc, UNSAVED_PROMPT);
    awaitsPrompt = SENT_BACK.has(row?.finish_reason);
    const seq = thread.messages.length;
    const fate = row ? addRow(session, thread, at, row, settings.effort) : MAPPED;
    messages.set(entry, thread.messages.slice(seq));
    return fate;
  }

  for (const entry of entries) session.read([entry.record], ({ timestamp }, loc) => add(entry, timestamp, loc));
  for (const entry of unfinishedIn(entries, settings.isBranch))
    for (const made of messages.get(entry) ?? []) if (made.author === "model") made.stopReason = "aborted";
  for (const placed of thread.compactions) if (placed.details.lost) markKeptReplies(thread, placed);
  for (const [placed, { kept, headLength }] of compactions) {
    // Copies that follow the summary as messages of this thread are in its context already.
    const earlier = (copies: readonly MessageRow[]): Message[] =>
      copies.flatMap((copy) => messages.get(copy) ?? []).filter(({ seq }) => seq < placed.atSeq);
    keepAround(placed, earlier(kept.slice(0, headLength)), earlier(kept.slice(headLength)));
  }
}
