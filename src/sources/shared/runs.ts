// Files of plain conversations: one run, a list of runs, a run a line, or a message a line.
import { concat } from "../../base/collections.js";
import { asName, asNumber, asObject, type JsonObject, tryJson, unwrapJson } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { callsIn, type PartDraft } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import { HEAD_RECORDS, type Head } from "../../input/head.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, itemsOf, recordsOf } from "../../input/records.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { listedCalls, unreadFields } from "./row-fields.js";
import { hasReward, rowScorer, SCALE_ROWS } from "./row-scores.js";

/** A format of messages, and of the rows that hold them. */
export interface RunFormat {
  /** Whether a record is a single message rather than a whole run. */
  isMessage(record: JsonObject): boolean;
  /** A row's messages, as far as detection needs them. Empty if it has none. */
  messagesOf(row: JsonObject): readonly unknown[];
  readMessages(session: SessionBuilder, messages: Iterable<InputRecord>): void;
  readRow(session: SessionBuilder, row: JsonObject, loc: Loc): Fate;
}

export interface PlainRun {
  /** Empty around a bare list. */
  readonly row: JsonObject;
  readonly messages: readonly JsonObject[];
}

/** A plain conversation has no session, since no agent program stored it. */
export const RUN_GRADES = { Session: "unavailable" } as const;

const MESSAGE_LISTS = ["messages", "conversations", "traj"];

/** The row with its messages as a list. Datasets store that list as JSON text, or each message in it. */
export function withMessageLists(row: JsonObject): JsonObject {
  let parsed = row;
  for (const key of MESSAGE_LISTS) {
    const value = row[key];
    const list = typeof (Array.isArray(value) ? value[0] : value) === "string" && unwrapJson(value);
    if (Array.isArray(list)) parsed = { ...parsed, [key]: list.map(unwrapJson) };
  }
  return parsed;
}

function kindOf(value: unknown, format: RunFormat): "run" | "message" | undefined {
  if (Array.isArray(value) || format.messagesOf(withMessageLists(asObject(value))).length > 0) return "run";
  return format.isMessage(asObject(value)) ? "message" : undefined;
}

/** The runs of the head that have messages. */
export function* runsIn({ values }: Head, format: RunFormat): Generator<PlainRun, void> {
  const first = values.find((value) => kindOf(value, format));
  if (first === undefined) return;
  for (const value of kindOf(first, format) === "message" ? [values] : values) {
    const row = withMessageLists(asObject(value));
    const messages = Array.isArray(value) ? value : format.messagesOf(row);
    if (messages.length > 0) yield { row, messages: messages.map(asObject) };
  }
}

/** A signal's test: some run of the head passes. */
export function anyRun(format: RunFormat, test: (run: PlainRun) => boolean): (head: Head) => boolean {
  return (head) => {
    for (const run of runsIn(head, format)) if (test(run)) return true;
    return false;
  };
}

/** The fields that the reader did not use, if there are any. Unlike `fieldsBeyond`, it leaves out those that are null. */
export function otherFields(record: JsonObject, used: readonly string[]): JsonObject | undefined {
  const entries = Object.entries(record).filter(([key, value]) => value !== null && !used.includes(key));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** What data sets add to a message to name or grade it, in however many words. */
export const LABELS = ["id", "labels", "tags", "category", "categories", "weight", "loss", "loss_scale", "train"];

/** Tables also spell a weight as a flag or as text. */
function asWeight(value: unknown): number | undefined {
  const weight = typeof value === "string" ? tryJson(value) : value;
  return typeof weight === "boolean" ? Number(weight) : asNumber(weight);
}

/** Gives a reply its training weight. Of the weights of its pieces, the least counts. */
function keepWeight(message: Message, value: unknown): void {
  const weight = asWeight(value);
  if (weight !== undefined && message.role === "assistant") message.weight = Math.min(weight, message.weight ?? weight);
}

/** OpenAI's mark on a message, ms-swift's two and Axolotl's. */
export function keepMarkedWeight(message: Message, { weight, loss, loss_scale, train }: JsonObject = {}): void {
  keepWeight(message, weight);
  if ([loss, loss_scale, train].some((mark) => asWeight(mark) === 0)) keepWeight(message, 0);
}

/** A weight of 0 on a whole row holds for each reply. Any other only says how often to draw the row. */
export function keepRowWeight(messages: readonly Message[], value: unknown): void {
  if (asWeight(value) === 0) for (const message of messages) keepWeight(message, 0);
}

/** Broken JSON is a model's own slip, which lint reports. Any other call without a name was not understood. */
export function isNameless({ partType, toolName, malformed, rawArguments }: PartDraft): boolean {
  return partType === "tool_use" && !toolName && !(malformed && /^\s*[[{]\s*["'{]/.test(rawArguments ?? ""));
}

/** Calls `add`, and sets the record's weight and its unused fields on the messages that it adds. */
export function keepingFields(thread: Thread, record: JsonObject, used: readonly string[], add: () => Fate): Fate {
  const firstSeq = thread.messages.length;
  const fate = add();
  const added = thread.messages.slice(firstSeq);
  const fields = otherFields(record, used);
  for (const message of fields ? added : []) {
    message.attributes = fields;
    keepMarkedWeight(message, record);
  }
  if (fate !== MAPPED) return fate;
  if (added.some(({ parts }) => parts.some(isNameless))) return MALFORMED;
  const key = fields && listedCalls(record);
  return key === undefined || added.some(({ parts }) => callsIn(parts).length > 0) ? fate : unknown(key, "field");
}

/** Notes what a row says beside its messages, once those are read. */
export function describeRun(session: SessionBuilder, row: JsonObject, loc: Loc, used: readonly string[]): void {
  const { main } = session;
  session.id = asName(row.id);
  main.model = asName(row.model);
  main.attributes = otherFields(row, used);
  keepRowWeight(main.messages, row.weight);
  session.checkKeys(main.attributes ?? {}, loc, unreadFields(main.messages));
}

function readRun(session: SessionBuilder, record: InputRecord, format: RunFormat): void {
  const { value, loc } = record;
  if (!Array.isArray(value)) session.read([record], (row) => format.readRow(session, withMessageLists(row), loc));
  else {
    format.readMessages(session, itemsOf(value, loc));
    session.account(loc, MAPPED);
  }
}

/** A face's reader. The first record that is a run or a message settles which of the two the file holds. */
export function runReader(format: RunFormat): (file: InputFile, context: ReadContext) => Iterable<SessionBuilder> {
  return function* (file, context) {
    const rest = recordsOf(file)[Symbol.iterator]();
    try {
      const opening: InputRecord[] = [];
      let kind: ReturnType<typeof kindOf>;
      let isRewarded = false;
      while (kind ? isRewarded && opening.length < SCALE_ROWS : opening.length < HEAD_RECORDS.wide) {
        const next = rest.next();
        if (next.done) break;
        opening.push(next.value);
        kind ??= kindOf(next.value.value, format);
        isRewarded ||= hasReward(asObject(next.value.value));
      }
      const records = concat(opening, rest);
      if (kind !== "run") {
        const session = context.session(firstLineOf(file));
        format.readMessages(session, records);
        yield session;
        return;
      }
      const scoreOf = rowScorer(opening);
      for (const record of records) {
        const session = context.session(record.loc);
        readRun(session, record, format);
        Object.assign(session.facts, scoreOf(record));
        yield session;
      }
    } finally {
      rest.return?.();
    }
  };
}
