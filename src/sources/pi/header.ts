// What a session's first line says, and how it ties files together.
import { asName, asObject, asString, type JsonObject } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import { fromIso } from "../../builder/time.js";
import type { Head } from "../../input/head.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Kinship } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";

/** dsh's header has the same type, and no `timestamp`. */
export function isHeader({ type, id, timestamp }: JsonObject): boolean {
  return type === "session" && typeof id === "string" && typeof timestamp === "string";
}

/** A transcript's path ends in `<time>_<id>.jsonl` or `<id>.jsonl`, and an archived one has more after that. */
export function idInPath(path: string | undefined): string | undefined {
  const name = path?.split(/[/\\]/).at(-1);
  return asName(name?.replace(/^[\dT-]+Z_|\.jsonl.*/gs, ""));
}

function originOf({ parentSession, branchedFrom }: JsonObject): string | undefined {
  return idInPath(asString(parentSession ?? branchedFrom));
}

export function noteHeader(session: SessionBuilder, header: JsonObject): void {
  const { facts } = session;
  session.id = asName(header.id) ?? session.id;
  facts.cwd = asName(header.cwd);
  facts.startedAt = fromIso(header.timestamp);
  facts.forkedFrom ??= originOf(header);
  if (facts.forkedFrom !== undefined) facts.lifecycle = "forked";
}

/** A copy keeps its id and its time. An id alone is too short to be unique over many sessions. */
export function identityOf({ id, timestamp, message }: JsonObject): string | undefined {
  const name = asName(id) ?? asName(asObject(message).timestamp);
  return name === undefined ? undefined : `${name} ${asName(timestamp)}`;
}

export function kinship({ records }: Head): Kinship {
  const header = records.find(isHeader) ?? {};
  const first = records.find((record) => record !== header && identityOf(record) !== undefined);
  return {
    id: asName(header.id),
    origin: originOf(header),
    lineage: first && identityOf(first),
    openedAt: asName(header.timestamp),
  };
}

export function sessionsIn(records: Iterable<InputRecord>): ReturnType<typeof splitSessions> {
  let opening: string | undefined;
  return splitSessions(records, (record) => {
    if (isHeader(record)) opening = `${record.id} ${record.timestamp}`;
    // Messages before the first header are no part of its session.
    else if (record.message !== undefined) opening ??= "";
    return opening;
  });
}
