// Sorts the rows of a v2 file by trajectory. Steps may be interleaved, so the file is held whole.
import { getOrCreate } from "../../base/collections.js";
import { asName, asObject, asString, isObject, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { damaged, type Fate, leadingFates, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import { digestOf, type Opening, splitSessions } from "../shared/joined-sessions.js";

export interface StepRow {
  readonly value: JsonObject;
  readonly loc: Loc;
}

export interface TrajectoryRows {
  readonly id: string;
  readonly sessionId?: string;
  readonly loc: Loc;
  header?: JsonObject;
  readonly steps: StepRow[];
  /** The rows among its steps that are not steps themselves. */
  readonly others: [Loc, Fate][];
}

export interface Rows {
  version?: string;
  readonly groups: Map<string, TrajectoryRows>;
  readonly sessions: Map<string | undefined, JsonObject>;
  /** The rows before the first trajectory. */
  readonly opening: [Loc, Fate][];
}

/** A row that belongs to no trajectory. */
function noteRow(rows: Rows, row: JsonObject): Fate {
  const { type } = row;
  if (type === "extension") return noise(type);
  if (type !== "meta" && type !== "session") return unknown(type);
  const body = row[type];
  if (!isObject(body)) return MALFORMED;
  if (type === "meta") rows.version = asString(body.schema_version);
  else rows.sessions.set(asName(row.session_id), body);
  return MAPPED;
}

function setHeader(group: TrajectoryRows, header: JsonObject): Fate {
  if (group.header) return stringifyJson(group.header) === stringifyJson(header) ? REPEATED : MALFORMED;
  group.header = header;
  return MAPPED;
}

function sortInto(rows: Rows, records: readonly InputRecord[]): void {
  let latest: TrajectoryRows | undefined;
  const sort = (row: JsonObject, loc: Loc): Fate | undefined => {
    const { type } = row;
    if (type !== "trajectory" && type !== "step") return noteRow(rows, row);
    const [body, id, sessionId] = [row[type], asName(row.trajectory_id), asName(row.session_id)];
    if (!isObject(body) || id === undefined) return MALFORMED;
    latest = getOrCreate(rows.groups, id, (): TrajectoryRows => ({ id, sessionId, loc, steps: [], others: [] }));
    if (type === "trajectory") return setHeader(latest, body);
    latest.steps.push({ value: body, loc });
    return undefined;
  };
  for (const record of records) {
    const { value, loc, damage } = record;
    for (const fate of leadingFates(record)) rows.opening.push([loc, fate]);
    const fate: Fate | undefined = damage ? damaged(damage) : sort(asObject(value), loc);
    if (fate) (latest?.others ?? rows.opening).push([loc, fate]);
  }
}

/** Each `meta` row opens one of the files that were joined. */
function joinedFilesOf(file: InputFile): InputRecord[][] {
  const opening: Opening = (row) => (row.type === "meta" ? row : undefined);
  return Array.from(splitSessions(recordsOf(file), opening), ({ records }) => [...records]);
}

/** Joined files are read as one, so that each can refer to another, until one uses a trajectory's id again. */
export function rowsOf(file: InputFile): Rows[] {
  const joined = joinedFilesOf(file);
  const all: Rows[] = [];
  const byDigest = new Map<string, Rows>();
  for (const records of joined.length > 0 ? joined : [[]]) {
    const digest = joined.length > 1 ? digestOf(records) : "";
    const original = byDigest.get(digest);
    if (original) {
      for (const { loc, damage } of records) original.opening.push([loc, damage ? damaged(damage) : REPEATED]);
      continue;
    }
    let rows = all.at(-1);
    const isTaken = ({ value }: InputRecord): boolean | undefined =>
      rows?.groups.has(asName(asObject(value).trajectory_id) ?? "");
    if (!rows || records.some(isTaken)) {
      rows = { groups: new Map(), sessions: new Map(), opening: [] };
      all.push(rows);
    }
    byDigest.set(digest, rows);
    sortInto(rows, records);
  }
  return all;
}
