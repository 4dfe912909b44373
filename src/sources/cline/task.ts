// A task folder of the editor extensions, Cline and Roo Code.

import { groupBy, unlessEmpty } from "../../base/collections.js";
import { asCount, asName, asNumber, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { type Block, callsIn, reasoning } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromEpochMs } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf, recordsOf, rootOf } from "../../input/records.js";
import type { Message, Part } from "../../model/metamodel.js";
import { knownUsage, withParts } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { anthropicBlock, contentBlocks } from "../shared/anthropic.js";
import { hasContent, textsIn } from "../shared/content.js";
import { checkOpening } from "../shared/fragments.js";
import { sideDocument } from "../shared/side-document.js";
import { billed } from "../shared/usage.js";
import { metadataFileOf, rewritesFileOf } from "./files.js";
import { MESSAGE } from "./keys.js";
import { type Condensing, matchRequests, type Request, readDisplay } from "./requests.js";
import { TaskContext } from "./task-context.js";
import { addInput, headedResult } from "./task-input.js";
import { EDITOR_TOOLS } from "./tools.js";
import { asWritten, breakIn, splitReply } from "./xml-calls.js";

/** Until its summaries became the user's, Roo kept this many messages after one. */
const KEPT = 3;
const SUMMARISERS = new Set<unknown>(["summarize_task", "condense"]);

const textsOf = (record: JsonObject | undefined): string[] => textsIn(contentBlocks(record?.content));

/** `prompt` leaves out `cached`, which does not tell reads from writes. */
function ownUsage({ metrics }: JsonObject): Usage {
  const { tokens, cost } = asObject(metrics);
  const { prompt, completion, cached } = asObject(tokens);
  const cacheReadOrWriteTokens = asCount(cached) || undefined;
  const inputTokens = withParts(asCount(prompt), cacheReadOrWriteTokens);
  return billed({ inputTokens, outputTokens: asCount(completion), cacheReadOrWriteTokens }, cost);
}

function replyParts(record: JsonObject, next: JsonObject | undefined, request: Request | undefined): Block[] {
  const blocks = contentBlocks(record.content);
  const native = blocks.some(({ type }) => type === "tool_use");
  const answered = new Set(textsOf(next).map((content) => headedResult(content)?.tool));
  const isTool = (name: string): boolean => !native && (EDITOR_TOOLS.has(name) || answered.has(name));
  const parts = blocks.flatMap((block) => {
    if (block.type === "text" && typeof block.text === "string")
      return asWritten(splitReply(block.text, isTool), block.text);
    return [block.type === "reasoning" ? reasoning(block.text, block.encrypted_content) : anthropicBlock(block)];
  });
  const hasReasoning = blocks.some(({ type }) => type === "thinking" || type === "reasoning");
  if (hasReasoning) return parts;
  const beside = reasoning(record.reasoning_content ?? textsIn(record.reasoning_details).join(""));
  return [...(unlessEmpty(request?.thoughts ?? []) ?? [beside]), ...parts];
}

function noteCalls(thread: Thread, at: At, calls: readonly Part[]): void {
  for (const call of calls) {
    if (call.toolName === "attempt_completion") {
      call.expectsResult = false;
      thread.turnEnd = "completed";
    }
    // Only Roo's `new_task` has a mode and starts a child, which is a task folder of its own.
    if (call.toolName === "new_task" && asObject(call.arguments).mode) thread.link(at, { kind: "foreground", call });
  }
}

function addCondensing(
  thread: Thread,
  { loc, details }: Condensing,
  summaryFollows: boolean,
  kept?: readonly Message[],
): void {
  thread.compaction(
    { loc },
    {
      semantics: "summary",
      medium: summaryFollows ? "inline" : "side-file",
      summary: summaryFollows ? undefined : asName(details.summary),
      kept,
      tokensBefore: asCount(details.prevContextTokens),
      tokensAfter: asCount(details.newContextTokens),
    },
  );
}

/** `file` is given if the files beside it belong to these records. */
function fill(session: SessionBuilder, records: readonly InputRecord[], file?: InputFile): SessionBuilder {
  const { main, facts } = session;
  const environments = asObjects(asObject(sideDocument(file && metadataFileOf(file), session)).environment_history);
  session.producerVersion = asName(environments.at(-1)?.cline_version);
  const history = records.map(({ value }) => asObject(value));
  const display = readDisplay(session, file);
  const { requests, condensings } = display;
  const context = new TaskContext(main, history, display, sideDocument(file && rewritesFileOf(file), session));
  const matched = matchRequests(history, requests);
  const inline = history.some(({ isSummary }) => isSummary);
  const bySummary = new Map(condensings.map((condensing) => [condensing.details.summary, condensing]));
  const pending = inline ? [] : condensings.toReversed();
  let open = new Map<unknown, Part[]>();
  let model: string | undefined;
  /** A summary that stands before the messages that stayed, and was written after them. */
  let early: { readonly at: At; readonly record: JsonObject; readonly index: number } | undefined;
  const addSummary = (at: At, record: JsonObject, stayed: readonly Message[] = []): void => {
    const condensing = bySummary.get(textsOf(record)[0]);
    if (condensing) addCondensing(main, condensing, true);
    const summary = main.summary(at, contentBlocks(record.content).map(anthropicBlock));
    // The releases that give a summary an id send the task before it.
    const task = record.condenseId ? context.messagesOf(0, 1) : [];
    const latest = main.compactions.at(-1);
    if (latest && stayed.length > 0) latest.details.kept = [...task, summary, ...stayed];
  };
  const addEarlySummary = (): void => {
    if (early) addSummary(early.at, early.record, context.messagesOf(early.index + 1, early.index + 1 + KEPT));
    early = undefined;
  };
  const addUser = (at: At, record: JsonObject): void => {
    for (const details of textsOf(record).filter((said) => said.startsWith("<environment_details>"))) {
      model = /<model>([^<\n]{1,200})<\/model>/.exec(details)?.[1] ?? model;
      facts.cwd ??= /^# Current Work(?:space|ing) Directory \((.{1,500})\) Files/m.exec(details)?.[1];
    }
    addInput(main, at, contentBlocks(record.content), open);
  };
  const addReply = (at: At, record: JsonObject, index: number): void => {
    while ((pending.at(-1)?.ts ?? Number.NaN) < (asNumber(record.ts) ?? 0))
      addCondensing(main, pending.pop() as Condensing, false, context.messagesOf(Math.max(0, index - KEPT), index));
    const request = matched.get(index);
    const blocks = replyParts(record, history[index + 1], request);
    const summarises = callsIn(blocks).some(({ toolName }) => SUMMARISERS.has(toolName));
    // Roo truncates once a request has begun, and Cline dates a rewrite by the request before.
    context.advanceTo(index, display.truncations.size > 0 ? asNumber(record.ts) : request?.ts, summarises);
    const { parts } = main.reply(at, {
      parts: blocks,
      stopReason: breakIn(textsOf(record).at(-1) ?? ""),
      model: asName(asObject(record.modelInfo).modelId) ?? model,
      usage: knownUsage(request?.usage) ?? ownUsage(record),
    });
    const calls = callsIn(parts);
    open = groupBy(calls.toReversed(), ({ toolName }) => toolName);
    noteCalls(main, at, calls);
  };
  records.forEach((entry, index) => {
    if (early && (index > early.index + KEPT || history[index]?.isSummary)) addEarlySummary();
    const firstSeq = main.messages.length;
    session.read(
      [entry],
      (record, loc) => {
        const { role, ts } = record;
        if (role !== "user" && role !== "assistant") return unknown(role, "role");
        if (!hasContent(record)) return MALFORMED;
        const at = { loc, timestamp: fromEpochMs(ts) };
        if (record.isSummary && role === "assistant") early = { at, record, index };
        else if (record.isSummary) addSummary(at, record);
        else if (role === "user") addUser(at, record);
        else addReply(at, record, index);
        return MAPPED;
      },
      MESSAGE,
    );
    context.note(index, firstSeq);
  });
  addEarlySummary();
  checkOpening(main);
  for (const condensing of pending.toReversed()) addCondensing(main, condensing, false);
  const used = new Set(matched.values());
  // A reply with its own usage may belong to an unmatched request, whose tokens would then count twice.
  const mayRepeat = history.some((record, index) => !matched.has(index) && knownUsage(ownUsage(record)));
  for (const { loc, usage, thoughts } of requests.filter((request) => !used.has(request))) {
    if (!mayRepeat) main.sideCall({ loc }, "other", usage);
    if (thoughts.length > 0)
      session.lose("Part", loc, {
        en: "reasoning in ui_messages.json belongs to no saved reply",
        zh: "ui_messages.json 中有思考内容不属于任何已保存的回复",
      });
  }
  if (!history.some((record) => textsOf(record).some((said) => said.includes("<environment_details>"))))
    session.lose(undefined, session.loc, {
      en: "it has no `<environment_details>`, so it may not be a whole task",
      zh: "其中没有 `<environment_details>`，可能不是完整的任务",
    });
  return session;
}

export function* readTask(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const records = [...recordsOf(file)];
  if (Array.isArray(records[0]?.value)) {
    for (const list of records)
      yield fill(context.session(list.loc), Array.isArray(list.value) ? itemsOf(list.value, list.loc) : [list]);
    return;
  }
  const session = context.session(rootOf(file));
  session.nameAfter(file.stem === "api_conversation_history" ? file.folders[0] : file.stem);
  yield fill(session, records, file);
}
