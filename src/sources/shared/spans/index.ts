// Groups a file's spans by trace, and hands on each trace as soon as the file holds no more of it.
import { getOrCreate } from "../../../base/collections.js";
import { isObject, type JsonObject } from "../../../base/json.js";
import { damaged, type Fate, leadingFates, unknown } from "../../../builder/fate.js";
import type { SessionBuilder } from "../../../builder/session.js";
import type { InputFile } from "../../../input/file.js";
import type { InputRecord } from "../../../input/json-lines.js";
import { recordsOf } from "../../../input/records.js";
import type { Loc } from "../../../model/values.js";
import type { ReadContext } from "../../contract.js";
import type { Trace } from "./runs.js";
import { lastRecordsOfScattered } from "./scattered.js";
import { sessionsOf } from "./sessions.js";
import type { Span } from "./span.js";

/** The spans in a record, with a fate for each item that is not a span. It may be called twice for one record. */
export type SpansOf = (record: JsonObject, loc: Loc) => readonly (Span | Fate)[] | Fate;

interface Group {
  readonly spans: Span[];
  /** The fates of the records among its spans that belong to no trace. */
  readonly fates: [Loc, Fate][];
}

const isSpan = (item: Span | Fate): item is Span => "traceId" in item;

function itemsIn({ value, loc, damage }: InputRecord, spansOf: SpansOf): readonly (Span | Fate)[] {
  if (damage) return [damaged(damage)];
  const found = isObject(value) ? spansOf(value, loc) : unknown("not-an-object");
  return "kind" in found ? [found] : found;
}

function* traceIdsOf(file: InputFile, spansOf: SpansOf): Generator<string[], void> {
  for (const record of recordsOf(file)) {
    yield itemsIn(record, spansOf).flatMap((item) => (isSpan(item) ? item.traceId : []));
  }
}

function* groupsOf(file: InputFile, spansOf: SpansOf): Generator<Group, void> {
  const records = recordsOf(file);
  // A document is in memory already, so its traces can all wait for its end.
  const lastRecords = Array.isArray(records) ? undefined : lastRecordsOfScattered(traceIdsOf(file, spansOf));
  const open = new Map<string, Group>();
  let latest: Group = { spans: [], fates: [] };
  const leading = latest;
  let previous = new Set<string>();
  let index = -1;
  for (const record of records) {
    index++;
    const current = new Set<string>();
    for (const item of [...leadingFates(record), ...itemsIn(record, spansOf)]) {
      if (isSpan(item)) {
        const isFirst = latest === leading;
        latest = getOrCreate(open, item.traceId, () => ({ spans: [], fates: isFirst ? leading.fates : [] }));
        latest.spans.push(item);
        current.add(item.traceId);
      } else latest.fates.push([record.loc, item]);
    }
    if (!lastRecords || current.size === 0) continue;
    for (const id of previous) {
      const trace = open.get(id);
      if (!trace || current.has(id) || (lastRecords.get(id) ?? 0) > index) continue;
      open.delete(id);
      yield trace;
    }
    previous = current;
  }
  yield* latest === leading ? [leading] : open.values();
}

function* tracesOf(file: InputFile, spansOf: SpansOf): Generator<Trace, void> {
  for (const { spans, fates } of groupsOf(file, spansOf)) {
    const loc = spans[0]?.loc ?? fates[0]?.[0];
    if (loc) yield { loc, spans, fates };
  }
}

export function readTraces(file: InputFile, context: ReadContext, spansOf: SpansOf): Iterable<SessionBuilder> {
  return sessionsOf(tracesOf(file, spansOf), context);
}
