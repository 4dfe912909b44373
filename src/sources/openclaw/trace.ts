// The runtime trace, alone or in an exported bundle, where the transcript's entries lie among its events.
import { getOrCreate } from "../../base/collections.js";
import { asName, asObject, asObjects, asString, type JsonObject, lookUp } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MAPPED, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import { envelopeKeys } from "../../builder/known-keys.js";
import { Sequence } from "../../builder/sequence.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf, recordsOf } from "../../input/records.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { Conversation } from "../pi/conversation.js";
import { EntryReader } from "../pi/entries.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { OpenClawDialect } from "./dialect.js";
import { linkAbsent, noteAbsentParent } from "./family.js";
import type { Runs } from "./runs.js";

const REPEATS = new Set<unknown>(["model.completed", "prompt.submitted", "tool.call", "tool.result"]);
const otherFate = noiseAmong([
  "model.fallback_step",
  "model.finishing",
  "prompt.skipped",
  "provider.prompt.observed",
  "session.ended",
  "session.started",
  "tool.timeout",
  "trace.artifacts",
  "trace.truncated",
  "turn.client_closed",
  "turn.dynamic_tool_terminal_release",
]);
const CONTEXT = envelopeKeys({
  needs: ["data"],
  inside: {
    data: envelopeKeys({ needs: ["systemPrompt"], known: ["prompt", "messages", "tools", "providerVisibleTools"] }),
  },
});
const ENTRY_TYPES = { "session.info": "session_info" };

/** The trace's own limits and masks, which the model never saw. */
const CUT = /"\[Truncated\]"|\.\.\.<truncated>"|"reason":"trajectory-/;
const isCut = (value: unknown): boolean => CUT.test(stringifyJson(value) ?? "");

/** Takes what a transcript lacks: the version, and the prompt and tools where they are whole. */
function readRuntimeEvent(conversation: Conversation, runs: Runs, event: JsonObject, loc: Loc, time?: string): Fate {
  const data = asObject(event.data);
  if (event.type === "trace.metadata") {
    conversation.session.producerVersion = asName(asObject(data.harness).version);
    return MAPPED;
  }
  if (event.type !== "context.compiled") return REPEATS.has(event.type) ? REPEATED : otherFate(event.type);
  conversation.session.checkKeys(event, loc, CONTEXT);
  runs.add(event, loc, time);
  const tools = data.providerVisibleTools ?? data.tools;
  for (const tool of isCut(tools) ? [] : asObjects(tools))
    conversation.session.declareTool(loc, tool.name, tool.parameters, tool.description);
  return MAPPED;
}

/** Events that are kept apart from the entries, among which their times place them. */
export function readEventsBeside(events: Iterable<InputRecord>, conversation: Conversation, runs: Runs): void {
  conversation.session.read(events, (event, loc) =>
    readRuntimeEvent(conversation, runs, event, loc, fromIso(event.ts)),
  );
}

/** A bundle has these in place of the paths that the model wrote and read. */
const MASKED_PATH = /\$(WORKSPACE_DIR|OPENCLAW_STATE_DIR)\b/;

function markMasked({ messages }: Thread): void {
  for (const part of messages.flatMap(({ role, parts }) => (role === "system" ? [] : parts)))
    if (MASKED_PATH.test(part.content ?? stringifyJson(part.arguments) ?? "")) part.inexact = true;
}

function readEntry(entries: EntryReader, { type, data, entryId, ts }: JsonObject, loc: Loc): Fate {
  if (type === "tool.call") return REPEATED;
  const fields = asObject(data);
  const entryType = fields.message
    ? "message"
    : (lookUp(ENTRY_TYPES, type) ?? asString(type)?.replace(/^session\./, ""));
  // A bundle holds the live branch alone, so each entry follows the one before.
  return entries.read({ ...fields, type: entryType, id: entryId, timestamp: ts }, loc);
}

/** Each run ends with the whole conversation so far. Call ids change between them, and times do not. */
class Snapshots {
  readonly #seen = new Map<string, Message | undefined>();
  #open: { readonly prompt: unknown; readonly loc: Loc } | undefined;

  constructor(
    readonly conversation: Conversation,
    readonly runs: Runs,
  ) {}

  read(event: JsonObject, loc: Loc): Fate {
    const data = asObject(event.data);
    if (event.type === "trace.truncated") this.#lose(loc);
    if (event.type === "prompt.submitted") this.#open = { prompt: data.prompt, loc };
    if (event.type !== "model.completed") return readRuntimeEvent(this.conversation, this.runs, event, loc);
    this.#open = undefined;
    if (!Array.isArray(data.messagesSnapshot) || isCut(data.messagesSnapshot)) this.#lose(loc);
    const counts = new Map<string, number>();
    const { thread } = this.conversation;
    const [before, kept]: [number, Message[]] = [thread.compactions.length, []];
    this.conversation.session.read(
      itemsOf(data.messagesSnapshot, loc, "data", "messagesSnapshot"),
      (message, place) => {
        const moment = `${asName(message.role)} ${asName(message.timestamp)}`;
        counts.set(moment, (counts.get(moment) ?? 0) + 1);
        const identity = `${moment} ${counts.get(moment)}`;
        const known = this.#seen.get(identity);
        if (known && thread.compactions.length > before) kept.push(known);
        if (this.#seen.has(identity)) return REPEATED;
        if (message.role === "compactionSummary" && this.#seen.size === 0) this.#lose(place);
        const fate = this.conversation.read(message, { loc: place });
        this.#seen.set(identity, fate === MAPPED ? thread.messages.at(-1) : undefined);
        return fate;
      },
    );
    // The known messages after a new summary are those that it kept.
    const compaction = thread.compactions[before];
    if (compaction && kept.length > 0) compaction.details.kept = kept;
    return MAPPED;
  }

  close(): void {
    if (!this.#open) return;
    const { prompt, loc } = this.#open;
    this.conversation.read({ role: "user", content: prompt }, { loc });
    this.conversation.session.lose(undefined, loc, {
      en: "the trace stops before its last run has ended",
      zh: "追踪记录在最后一次运行结束前就中止了",
    });
  }

  #lose(loc: Loc): void {
    this.conversation.session.lose("Message", loc, {
      en: "the trace cut the conversation short; bring the session's transcript or database",
      zh: "追踪记录截断了对话；请提供该会话的记录文件或数据库",
    });
  }
}

/** The ids of the sessions whose events come from a bundle. */
function bundledIn(file: InputFile): Set<unknown> {
  const ids = new Set<unknown>();
  for (const { value } of recordsOf(file)) {
    const { source, sessionId } = asObject(value);
    if (source === "transcript") ids.add(sessionId);
  }
  return ids;
}

function readEvents(session: SessionBuilder, events: Iterable<InputRecord>, bundled: ReadonlySet<unknown>): void {
  const dialect = new OpenClawDialect();
  const conversation = new Conversation(session, session.main, dialect);
  const entries = new EntryReader(conversation);
  const snapshots = new Snapshots(conversation, dialect.runs);
  const sequences = new Map<unknown, Sequence>();
  session.read(events, (event, loc) => {
    if (event.traceSchema === undefined) return unknown(event.type);
    session.id ??= asName(event.sessionId);
    session.facts.cwd ??= asName(event.workspaceDir);
    const isBundled = bundled.has(event.sessionId);
    // A bundle numbers all of its events, and a trace those of each run.
    getOrCreate(sequences, isBundled || event.runId, () => new Sequence(session.main, "seq")).add(event.seq, loc);
    if (event.source === "transcript") return readEntry(entries, event, loc);
    return isBundled ? readRuntimeEvent(conversation, dialect.runs, event, loc) : snapshots.read(event, loc);
  });
  snapshots.close();
  entries.applyEdits();
  if (bundled.size > 0) markMasked(session.main);
  for (const sequence of sequences.values()) sequence.finish(1);
  for (const spawn of dialect.spawns) linkAbsent(session.main, spawn);
  noteAbsentParent(session);
}

export function* readTrace(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const bundled = bundledIn(file);
  for (const { loc, records } of splitSessions(recordsOf(file), ({ sessionId }) => asName(sessionId))) {
    const session = context.session(loc);
    readEvents(session, records, bundled);
    yield session;
  }
}
