// At a compaction or a branch, Hermes stores kept messages again with new ids. Position and content identify them.
import { asObject, asObjects, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import type { InputRecord } from "../../input/json-lines.js";
import { splitSummary } from "./marks.js";

export interface MessageRow {
  readonly record: InputRecord;
  readonly summary?: string;
  /** The message without the summary. Absent where the row is only a summary. */
  readonly row?: JsonObject;
  readonly rewound: boolean;
  /** The earlier entry that this one repeats. */
  original?: MessageRow;
  /** On a summary whose earlier messages are in the input: the copies that stand around it. */
  kept?: MessageRow[];
}

const ENCODED_PARTS = "\0json:";

export function entryOf(record: InputRecord): MessageRow {
  const value = asObject(record.value);
  const { role, active, compacted } = value;
  const encoded = typeof value.content === "string" && value.content.startsWith(ENCODED_PARTS);
  const content = encoded ? unwrapJson(String(value.content).slice(ENCODED_PARTS.length)) : value.content;
  const split = role === "user" || role === "assistant" ? splitSummary(content) : undefined;
  const tool_calls = unwrapJson(value.tool_calls);
  const onlySummary = split?.rest === "" && !asObjects(tool_calls).length;
  const row = onlySummary ? undefined : { ...value, tool_calls, content: split?.rest ?? content };
  return { record, summary: split?.summary, row, rewound: (active === 0 || active === false) && !compacted };
}

/** A compaction may shorten results and arguments, so those are known by their ids. */
function keyOf({ row, summary }: MessageRow): string {
  if (!row) return summary ?? "";
  if (row.role === "tool") return stringifyJson([row.role, row.tool_call_id]);
  const content = typeof row.content === "string" ? row.content.trim() : (row.content ?? "");
  return stringifyJson([row.role, content, asObjects(row.tool_calls).map(({ id }) => id)]);
}

/** The length of the longest suffix of `before` that is a prefix of `after`, by Knuth-Morris-Pratt. */
function overlap(before: readonly MessageRow[], after: readonly MessageRow[]): number {
  const keys = [...after.map(keyOf), undefined, ...before.map(keyOf)];
  const borders = [0];
  let length = 0;
  for (const key of keys.slice(1)) {
    while (length > 0 && key !== keys[length]) length = borders[length - 1] ?? 0;
    if (key === keys[length]) length++;
    borders.push(length);
  }
  return length;
}

function markCopies(copies: readonly MessageRow[], originals: readonly MessageRow[]): MessageRow[] {
  return copies.map((copy, index) => Object.assign(copy, { original: originals[index]?.original ?? originals[index] }));
}

const isDialogue = ({ record: { value }, rewound }: MessageRow): boolean =>
  isObject(value) && !rewound && value.role !== "session_meta" && value.role !== "system";
const isArchived = ({ record }: MessageRow): boolean => Boolean(asObject(record.value).compacted);

function matchHead(live: readonly MessageRow[], context: readonly MessageRow[]): MessageRow[] {
  const end = live.findIndex((entry, index) => {
    const other = context[index];
    return !other || keyOf(entry) !== keyOf(other);
  });
  return markCopies(end < 0 ? live : live.slice(0, end), context);
}

/** The copies after the summary at `index` are the last messages of the context that it replaces. */
function matchTail(live: readonly MessageRow[], index: number, context: readonly MessageRow[]): MessageRow[] {
  const first = live[index]?.row ? index : index + 1;
  const after = live.slice(first, first + context.length);
  const length = overlap(context, after);
  return markCopies(after.slice(0, length), context.slice(context.length - length));
}

/** A compaction in place appends the first messages again, then the summary, then the last messages. */
export function markCompactedCopies(entries: readonly MessageRow[]): void {
  const live = entries.filter(isDialogue);
  let start = 0;
  let previous = -1;
  live.forEach((entry, index) => {
    if (entry.summary === undefined) return;
    const before = live.slice(start, index);
    const floor = previous + 1 - start;
    previous = index;
    const firstActive = before.findIndex((other) => !isArchived(other));
    if (before.length === 0 || firstActive === 0) return;
    const half = Math.floor(before.length / 2);
    const head =
      firstActive > 0
        ? before.length - firstActive
        : overlap(before.slice(Math.max(floor, before.length - half)), before.slice(0, half));
    const context = before.slice(0, before.length - head);
    entry.kept = [...matchHead(before.slice(context.length), context), ...matchTail(live, index, context)];
    start = index - head;
  });
}

/** A branch starts with its parent's messages. A continuation has its parent's first and last around a summary. */
export function markInherited(entries: readonly MessageRow[], parent: readonly MessageRow[], continues: boolean): void {
  const live = entries.filter(isDialogue);
  const context = parent.filter((entry) => isDialogue(entry) && !isArchived(entry));
  const head = matchHead(live, context);
  const summary = live[head.length];
  if (continues && summary?.summary !== undefined) summary.kept = [...head, ...matchTail(live, head.length, context)];
}
