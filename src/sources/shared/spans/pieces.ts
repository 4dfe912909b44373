// Exports in which a span may be split into pieces, such as its start and its end, mixed with other traces' pieces.
import { getOrCreate } from "../../../base/collections.js";
import { isObject, type JsonObject } from "../../../base/json.js";
import { damaged, type Fate, leadingFates, MALFORMED, MAPPED, REPEATED, unknown } from "../../../builder/fate.js";
import type { SessionBuilder } from "../../../builder/session.js";
import type { InputFile } from "../../../input/file.js";
import type { InputRecord } from "../../../input/json-lines.js";
import { recordsOf, rootOf } from "../../../input/records.js";
import type { Loc } from "../../../model/values.js";
import type { ReadContext } from "../../contract.js";
import type { Trace } from "./runs.js";
import { sessionsOf } from "./sessions.js";
import type { Span } from "./span.js";

export interface Piece {
  readonly loc: Loc;
  readonly id: string;
  readonly traceId?: string;
  readonly parentId?: string;
  readonly fields: JsonObject;
  /** It updates another piece, and overrides that piece's fields whichever comes first in the file. */
  readonly isUpdate?: boolean;
}

export type PieceOrFate = Piece | { readonly loc: Loc; readonly fate: Fate };

export interface PieceFormat {
  /** The field that holds a span's type. */
  readonly typeKey: string;
  entriesOf(record: JsonObject, loc: Loc): PieceOrFate[];
  /** The spans of one trace. Each of `mergedPieces` is one whole span, and is left out if its type is not known. */
  spansOf(mergedPieces: readonly Piece[], traceId: string): Span[];
}

/** The entries of records that may be damaged or no objects. */
export function* entriesIn(
  records: Iterable<InputRecord>,
  entriesOf: PieceFormat["entriesOf"],
): Generator<PieceOrFate, void> {
  for (const record of records) {
    const { value, loc, damage } = record;
    for (const fate of leadingFates(record)) yield { loc, fate };
    if (damage) yield { loc, fate: damaged(damage) };
    else if (isObject(value)) yield* entriesOf(value, loc);
    else yield { loc, fate: unknown("not-an-object") };
  }
}

/** The trace of each span, and how many pieces each trace has. A span that names no trace is in its parent's. */
function indexTraces(entries: Iterable<PieceOrFate>): { traces: Map<string, string>; sizes: Map<string, number> } {
  const traces = new Map<string, string>();
  const parents = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const entry of entries) {
    if ("fate" in entry) continue;
    if (entry.traceId) traces.set(entry.id, entry.traceId);
    if (entry.parentId) parents.set(entry.id, entry.parentId);
    counts.set(entry.id, (counts.get(entry.id) ?? 0) + 1);
  }
  const sizes = new Map<string, number>();
  for (const [id, count] of counts) {
    const path = new Set<string>();
    let top = id;
    for (; !traces.has(top) && !path.has(top); top = parents.get(top) ?? top) path.add(top);
    const trace = traces.get(top) ?? top;
    for (const step of path) traces.set(step, trace);
    sizes.set(trace, (sizes.get(trace) ?? 0) + count);
  }
  return { traces, sizes };
}

function overlaid(base: JsonObject, update: JsonObject): JsonObject {
  const fields = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(update)) {
    const earlier = fields.get(key);
    fields.set(key, isObject(earlier) && isObject(value) ? overlaid(earlier, value) : (value ?? earlier));
  }
  return Object.fromEntries(fields);
}

function merged(earlier: Piece, later: Piece): Piece {
  const [base, update] = earlier.isUpdate && !later.isUpdate ? [later, earlier] : [earlier, later];
  return { ...base, parentId: base.parentId ?? update.parentId, fields: overlaid(base.fields, update.fields) };
}

interface Group {
  readonly traceId: string;
  readonly entries: PieceOrFate[];
}

/** A first pass counts the pieces, so that the second holds only unfinished traces. */
function* groupsOf(file: InputFile, { entriesOf }: PieceFormat): Generator<Group, void> {
  const records = recordsOf(file);
  const { traces, sizes } = indexTraces(entriesIn(records, entriesOf));
  const open = new Map<string, Group>();
  // What belongs to no trace is entered with the piece before it.
  const leading: Group = { traceId: "", entries: [] };
  let latest = leading;
  for (const entry of entriesIn(Array.isArray(records) ? records : recordsOf(file), entriesOf)) {
    if (!("fate" in entry)) {
      const traceId = traces.get(entry.id) ?? entry.id;
      if (traceId !== latest.traceId && sizes.get(latest.traceId) === 0) {
        open.delete(latest.traceId);
        yield latest;
      }
      const entries = latest === leading ? leading.entries : [];
      latest = getOrCreate(open, traceId, () => ({ traceId, entries }));
      sizes.set(traceId, (sizes.get(traceId) ?? 0) - 1);
    }
    latest.entries.push(entry);
  }
  yield* latest === leading ? [leading] : open.values();
}

/** The spans of a trace, and the fates of all its entries but the one that each span stands for. */
function assembled({ traceId, entries }: Group, format: PieceFormat): { spans: Span[]; fates: [Loc, Fate][] } {
  const mergedPieces = new Map<string, Piece>();
  const fates: [Loc, Fate][] = [];
  for (const entry of entries) {
    if ("fate" in entry) {
      fates.push([entry.loc, entry.fate]);
      continue;
    }
    const earlier = mergedPieces.get(entry.id);
    const whole = earlier ? merged(earlier, entry) : entry;
    mergedPieces.set(entry.id, whole);
    const other = whole.loc === entry.loc ? earlier : entry;
    if (other) fates.push([other.loc, other.isUpdate ? MAPPED : REPEATED]);
  }
  const spans = format.spansOf([...mergedPieces.values()], traceId);
  for (const { id } of spans) mergedPieces.delete(id);
  for (const { loc, fields } of mergedPieces.values()) {
    const type = fields[format.typeKey];
    fates.push([loc, typeof type === "string" ? unknown(type) : MALFORMED]);
  }
  return { spans, fates };
}

function* tracesOf(file: InputFile, format: PieceFormat): Generator<Trace, void> {
  for (const group of groupsOf(file, format))
    yield { loc: group.entries[0]?.loc ?? rootOf(file), ...assembled(group, format) };
}

export function readPieces(file: InputFile, context: ReadContext, format: PieceFormat): Iterable<SessionBuilder> {
  return sessionsOf(tracesOf(file, format), context);
}
