// A session file is a log of changes to the model's context. This replays it, and keeps what the changes removed.
import { groupBy } from "../../base/collections.js";
import { asArray, asName, asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf } from "../../input/records.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { geminiParts, geminiText, isAcknowledgement } from "../shared/gemini.js";
import { SESSION_KEYS } from "./keys.js";
import { Repeats } from "./repeats.js";

export interface LogMessage {
  readonly id: string;
  record: JsonObject;
  loc: Loc;
  /** Its parts as last written to the context. Only these have signatures. */
  context?: unknown;
  abandoned?: boolean;
  /** Why the reply was cut short, as the notice before it says. */
  stopReason?: Message["stopReason"];
  /** The earlier message that this one repeats under a new id. */
  original?: LogMessage;
  /** Present on the summary of a compression: the context after it, in order. */
  kept?: LogMessage[];
  /** What happened to the context after this message was first written, and before the next. */
  changes?: Change[];
}

export interface Change {
  readonly loc: Loc;
  readonly removed?: readonly LogMessage[];
  /** A message, and its new version. */
  readonly update?: readonly [LogMessage, JsonObject];
  /** A compression that wrote its summary and the kept messages over the oldest ones. */
  readonly isCompression?: boolean;
}

export const CANCELLED = "Request cancelled.";

export const isHeader = (record: JsonObject): boolean => record.projectHash !== undefined;

/** A notice that holds media is how a tool's binary output went to the model. */
export const holdsMedia = ({ content }: JsonObject): boolean =>
  geminiParts(content).some((part) => part.inlineData ?? part.fileData);

/** A reply with a faulty call is asked for again, so its notice says nothing of the next one. */
const CUT_SHORT = /^\W*Response (?:(truncated) due to token limits|stopped (?!.* call\.$))/;

function stopNotedIn({ type, content }: JsonObject): Message["stopReason"] {
  const notice = type === "info" ? CUT_SHORT.exec(asString(content) ?? "") : null;
  if (!notice) return undefined;
  return notice[1] ? "limit" : "error";
}

const isDialogue = ({ record }: LogMessage): boolean => record.type === "user" || record.type === "gemini";

/** Equal in a message and in its copy, which has neither its id nor its layout. */
function fingerprint({ record }: LogMessage): string {
  const parts = geminiParts(record.content);
  const calls = [
    ...asObjects(record.toolCalls),
    ...parts.map((part) => asObject(part.functionCall ?? part.functionResponse)),
  ];
  const ids = new Set(calls.flatMap(({ id, name }) => asName(id ?? name) ?? []));
  return stringifyJson([record.type, ids.size > 0 ? [...ids] : geminiText(parts).trim()]);
}

export class Replay {
  /** As its first header has it. A later change may give the session another. */
  id: string | undefined;
  readonly header = new Map<string, unknown>();
  /** Every message, in the order in which it was first written. */
  readonly entries = new Map<string, LogMessage>();
  readonly #session: SessionBuilder;
  readonly #repeats = new Repeats();
  #live: LogMessage[] = [];
  /** The summary of a compression whose originals have not been removed yet. */
  #summary: LogMessage | undefined;
  #newest: LogMessage | undefined;

  constructor(
    session: SessionBuilder,
    readonly thread: Thread,
  ) {
    this.#session = session;
  }

  read(records: Iterable<InputRecord>): void {
    this.#session.read(records, (record, loc) => this.#record(record, loc), SESSION_KEYS);
  }

  #record(record: JsonObject, loc: Loc): Fate {
    if (this.#repeats.isRepeat(record, isHeader(record) ? record.startTime : undefined)) return REPEATED;
    if (record.$rewindTo !== undefined) return this.#rewind(record.$rewindTo, loc);
    if (record.$patch !== undefined) return this.#patch(asObject(record.$patch), loc);
    if (record.$set !== undefined) return this.#set(asObject(record.$set), loc);
    if (!isHeader(record)) return this.#message(record, loc);
    this.id ??= asName(record.sessionId);
    for (const [key, value] of Object.entries(record)) this.header.set(key, value);
    this.#session.read(
      itemsOf(record.messages, loc, "messages"),
      (message, at) => this.#message(message, at),
      SESSION_KEYS,
    );
    return MAPPED;
  }

  #message(record: JsonObject, loc: Loc): Fate {
    const { type, content } = record;
    if (!["user", "gemini", "info", "warning", "error"].includes(String(asName(type)))) return unknown(type);
    const id = asName(record.id);
    if (id === undefined || content === undefined) return MALFORMED;
    const earlier = this.entries.get(id);
    if (earlier) {
      Object.assign(earlier, { record, loc });
      return REPEATED;
    }
    const previous = this.#live.at(-1);
    if (type === "gemini" && record.tokens) this.#summary = undefined;
    else if (type === "gemini" && previous?.record.type === "user" && isAcknowledgement(geminiParts(content))) {
      previous.kept = [];
      this.#summary = previous;
    }
    const entry = { id, record, loc, stopReason: previous && stopNotedIn(previous.record) };
    this.entries.set(id, entry);
    this.#live.push(entry);
    this.#newest = entry;
    return type === "warning" || (type === "info" && content !== CANCELLED && !holdsMedia(record))
      ? noise(type)
      : MAPPED;
  }

  #set(fields: JsonObject, loc: Loc): Fate {
    for (const [key, value] of Object.entries(fields)) this.header.set(key, value);
    if (!Array.isArray(fields.messages)) return fields.summary === undefined ? noise("$set") : MAPPED;
    const before = [...this.#live];
    this.#session.read(
      itemsOf(fields.messages, loc, "$set", "messages"),
      (message, at) => (this.#update(message, at) ? REPEATED : this.#message(message, at)),
      SESSION_KEYS,
    );
    const listed = new Set(asObjects(fields.messages).map(({ id }) => id));
    this.#remove(new Set(before.filter(({ id }) => !listed.has(id))), this.#live.slice(before.length), loc);
    return MAPPED;
  }

  /** The first version is kept, because later ones are masked or cut to save context. */
  #update(update: JsonObject, loc: Loc): boolean {
    const { id, content, toolCalls } = update;
    const entry = this.entries.get(asName(id) ?? "");
    if (!entry) return false;
    this.#note({ loc, update: [entry, update] });
    entry.context = content ?? entry.context;
    const results = new Map(asObjects(toolCalls).map((toolCall) => [toolCall.id, toolCall.result]));
    const calls = asObjects(entry.record.toolCalls).map((call) => ({
      ...call,
      result: call.result ?? results.get(call.id),
    }));
    entry.record = { ...entry.record, toolCalls: calls };
    return true;
  }

  #patch(patch: JsonObject, loc: Loc): Fate {
    const updates = patch.id === undefined ? asObjects(patch.updates) : [patch, ...asObjects(patch.updates)];
    const isCompression = updates.some((update) => this.#becomesAcknowledgement(update));
    if (isCompression) this.#note({ loc, isCompression });
    const found = isCompression ? [] : updates.map((update) => this.#update(update, loc));
    const named = (ids: unknown): Set<LogMessage> =>
      new Set(asArray(ids).flatMap((id) => this.entries.get(asName(id) ?? "") ?? []));
    this.#expect(asArray(patch.removeIds), loc);
    const removed = named(patch.removeIds);
    if (isCompression) this.#live = this.#live.filter((entry) => !removed.has(entry));
    else if (patch.removeIds !== undefined) this.#remove(removed, this.#writtenAgain(removed), loc);
    const moved = named(patch.orderIds);
    if (moved.size > 0) this.#live = [...this.#live.filter((entry) => !moved.has(entry)), ...moved];
    return found.includes(false) ? MALFORMED : MAPPED;
  }

  #note(change: Change): void {
    if (!this.#newest) return;
    this.#newest.changes ??= [];
    this.#newest.changes.push(change);
  }

  /** A subagent's compression reuses the ids of its history, from the first on. */
  #becomesAcknowledgement({ id, content }: JsonObject): boolean {
    const held = this.entries.get(asName(id) ?? "")?.record;
    return !!held && isAcknowledgement(geminiParts(content)) && !isAcknowledgement(geminiParts(held.content));
  }

  /** The history that was written under new ids, just before the old one is removed. Its replies count no tokens. */
  #writtenAgain(removed: ReadonlySet<LogMessage>): LogMessage[] {
    if (this.#summary) return this.#live.slice(this.#live.indexOf(this.#summary));
    const after = this.#live.slice(this.#live.findLastIndex((entry) => removed.has(entry)) + 1);
    const replies = after.filter(({ record }) => record.type === "gemini");
    return replies.length > 0 && replies.every(({ record }) => !record.tokens) ? after : [];
  }

  /** Takes `removed` out of the context, and links each copy among `added` to its original. */
  #remove(removed: ReadonlySet<LogMessage>, added: readonly LogMessage[], loc: Loc): void {
    const originals = groupBy(removed, fingerprint);
    for (const entry of [...added].reverse()) {
      const original = entry.record.tokens || entry.kept ? undefined : originals.get(fingerprint(entry))?.pop();
      entry.original = original?.original ?? original;
    }
    const left = this.#live.filter((entry) => !removed.has(entry));
    if (this.#summary) this.#summary.kept = left;
    else if (added.length === 0) {
      // Removing the newest messages is a rollback. Removing older ones only shortens the context.
      const lastKept = this.#live.findLastIndex((entry) => isDialogue(entry) && !removed.has(entry));
      this.#abandon(this.#live.slice(lastKept + 1).filter((entry) => removed.has(entry) && isDialogue(entry)));
    }
    const copied = new Set(added.map(({ original }) => original));
    const gone = [...removed].filter((entry) => !entry.abandoned && !copied.has(entry.original ?? entry));
    if (!this.#summary && gone.length > 0) this.#note({ loc, removed: gone });
    this.#summary = undefined;
    this.#live = [...left];
  }

  #expect(ids: readonly unknown[], loc: Loc): void {
    if (ids.some((id) => !this.entries.has(asName(id) ?? "")))
      this.thread.gap(loc, { en: "the file lacks a message that it takes back", zh: "文件中没有它要撤回的消息" });
  }

  #rewind(id: unknown, loc: Loc): Fate {
    this.#expect([id], loc);
    const index = this.#live.findLastIndex((entry) => entry.id === id);
    this.#abandon(this.#live.splice(Math.max(index, 0)));
    return MAPPED;
  }

  #abandon(entries: readonly LogMessage[]): void {
    for (const entry of entries) (entry.original ?? entry).abandoned = true;
  }
}
