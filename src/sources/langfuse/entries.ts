// The observations in each of Langfuse's exports. A trace's own fields are a piece too, of the type `TRACE`.
import { asName, asObject, asString, isObject, type JsonObject } from "../../base/json.js";
import { MALFORMED, noise, unknown } from "../../builder/fate.js";
import { envelopeKeys } from "../../builder/known-keys.js";
import { itemsOf } from "../../input/records.js";
import { type Loc, within } from "../../model/values.js";
import { entriesIn, type PieceOrFate } from "../shared/spans/pieces.js";

/** The lists of a download or a trace, of a page of the API, and of an ingestion request. */
export const LISTS = ["observations", "data", "batch"] as const;

const DOWNLOAD = envelopeKeys({ needs: LISTS, known: ["trace", "scores"] });
const EVENT = /^(\w+)-(create|update)$/;
const NOISE = new Set<unknown>(["score-create", "sdk-log", "dataset-run-item-create"]);

/** The Python SDK and the exports to storage write snake case. */
function inCamelCase(record: JsonObject): JsonObject {
  const camel = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const known = Object.entries(record).filter(([, value]) => value !== null);
  return Object.fromEntries(known.map(([key, value]) => [camel(key), value]));
}

/** The observation that an ingestion event tells of. Any other record comes back as it is. */
export function observationIn(record: JsonObject): JsonObject {
  const subject = isObject(record.body) ? EVENT.exec(asString(record.type) ?? "")?.[1] : undefined;
  if (subject === undefined) return record;
  return { type: subject === "observation" ? undefined : subject.toUpperCase(), ...asObject(record.body) };
}

function traceEntry(trace: JsonObject, loc: Loc, isUpdate: boolean): PieceOrFate {
  const { observations: _, ...fields } = inCamelCase(trace);
  const traceId = asName(trace.id);
  if (traceId === undefined) return { loc, fate: MALFORMED };
  // A root observation may have its trace's id.
  return { loc, id: `trace:${traceId}`, traceId, fields: { ...fields, type: "TRACE" }, isUpdate };
}

function observationEntry(record: JsonObject, loc: Loc, holder: unknown): PieceOrFate {
  const fields = inCamelCase(observationIn(record));
  const isEvent = isObject(record.body);
  if (fields.type === "TRACE") return traceEntry(fields, loc, isEvent);
  if (NOISE.has(record.type)) return { loc, fate: noise(String(record.type)) };
  const id = asName(fields.id);
  if (id === undefined) return { loc, fate: fields.traceId ? MALFORMED : unknown(record.type) };
  const isUpdate = isEvent && String(record.type).endsWith("-update");
  // SDKs send `span-update` for observations of any type.
  const stated = isUpdate ? { ...fields, type: undefined } : fields;
  const traceId = asName(fields.traceId ?? holder);
  return { loc, id, traceId, parentId: asName(fields.parentObservationId), fields: stated, isUpdate };
}

export function entriesOf(record: JsonObject, loc: Loc): PieceOrFate[] {
  const list = LISTS.find((key) => Array.isArray(record[key]));
  const traceId = asObject(record.trace).id ?? (list === "observations" ? record.id : undefined);
  if (list === undefined && traceId === undefined) return [observationEntry(record, loc, undefined)];
  const inner = (item: JsonObject, at: Loc): PieceOrFate[] =>
    Array.isArray(item.observations) ? entriesOf(item, at) : [observationEntry(item, at, traceId)];
  const listed = list === undefined ? [] : [...entriesIn(itemsOf(record[list], loc, list), inner)];
  if (isObject(record.trace)) {
    const at = within(loc, "trace");
    const copies = entriesIn(itemsOf(record.trace.observations, at, "observations"), inner);
    const stray = DOWNLOAD(record);
    const drift = stray === undefined ? [] : [{ loc, fate: unknown(stray, "field") }];
    return [traceEntry(record.trace, at, false), ...listed, ...copies, ...drift];
  }
  if (traceId !== undefined) return [traceEntry(record, loc, false), ...listed];
  return listed.length > 0 ? listed : [{ loc, fate: noise("empty-list") }];
}
