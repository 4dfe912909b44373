// A session's log with those of its subagents: headers, event numbers and copied history.
import { asArray, asCount, asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MAPPED, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochMs } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { Events } from "./events.js";
import { isHeader } from "./files.js";
import { linkSubagents } from "./subagents.js";

/** How many of the first events are copies. From format 2 on, a marker ends them. */
function seedLengthOf(header: JsonObject, file: InputFile): number {
  if (header.isSeeded !== true) return asCount(header.seedLength) ?? 0;
  let [length, position] = [0, -1];
  for (const { value } of recordsOf(file)) {
    const { type, seq, data } = asObject(value);
    if (type === "session/end-seed" && asObject(data).inherited === true) length = asCount(seq) ?? position;
    position++;
  }
  return length;
}

/** A packed row stands for several events. */
function eventCountOf({ type, data }: JsonObject): number {
  const { texts, args } = asObject(data);
  return typeof type === "string" && type.endsWith("-chunks") ? asArray(texts ?? args).length : 1;
}

function describe(session: SessionBuilder, header: JsonObject): void {
  const parent = asName(header.parentSession);
  const forked = parent !== undefined && header.origin !== "subagent";
  session.id = asName(header.id);
  session.facts.cwd = asName(header.cwd);
  session.facts.startedAt = fromEpochMs(header.createdAt);
  session.facts.lifecycle = forked ? "forked" : "new";
  if (forked) session.facts.forkedFrom = parent;
  if (header.origin === "subagent") session.main.origin = "subagent";
}

function readLog(file: InputFile, events: Events, context: ReadContext): JsonObject {
  const { session, thread } = events;
  const isMain = thread === session.main;
  const seen = new Set<string>();
  let header: JsonObject | undefined;
  let [seedLength, next, hasGap] = [0, 0, false];
  // A copied event is counted in this session only if the input holds it nowhere else.
  const isHeldElsewhere = (seq: number): boolean =>
    !isMain ||
    context.origin !== undefined ||
    context.history?.isCopy(`${asName(header?.parentSession)} ${seq}`, file.key) === true;
  const readHeader = (record: JsonObject): Fate => {
    if (header) return header.id === record.id ? REPEATED : unknown("second-session");
    header = record;
    seedLength = seedLengthOf(record, file);
    if (isMain) describe(session, record);
    return MAPPED;
  };
  session.read(recordsOf(file), (record, loc) => {
    if (isHeader(record)) return readHeader(record);
    const stated = asCount(record.seq ?? record.seq0);
    const seq = stated ?? next;
    const identity = `${seq} ${asName(record.type)} ${asName(record.time)}`;
    if (stated !== undefined && seen.has(identity)) return REPEATED;
    seen.add(identity);
    if (seq > next && !hasGap) {
      hasGap = true;
      session.lose("Trajectory", loc, "the event numbers skip, so records are missing before this line");
    }
    next = Math.max(next, seq + eventCountOf(record));
    return events.read(record, seq, {
      loc,
      timestamp: fromEpochMs(record.time),
      inherited: seq < seedLength && isHeldElsewhere(seq),
    });
  });
  if (!header) session.lose("Session", thread.loc, "the log has no session header");
  return header ?? {};
}

/** Reads a log and those of its subagents, and returns its creation time. */
function readFamily(file: InputFile, thread: Thread, session: SessionBuilder, context: ReadContext): number {
  const events = new Events(session, thread);
  const header = readLog(file, events, context);
  const children = context.children(file).map(({ file: log, kinship }) => {
    events.catalog.delete(kinship.id ?? "");
    const child = session.subagent(firstLineOf(log));
    return { child, createdAt: readFamily(log, child, session, context) };
  });
  children.sort((a, b) => a.createdAt - b.createdAt);
  linkSubagents(
    thread,
    children.map(({ child }) => child),
    [...events.catalog.values()].filter((at) => !at.inherited),
  );
  return asCount(header.createdAt) ?? 0;
}

export function* readSession(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(firstLineOf(file));
  readFamily(file, session.main, session, context);
  yield session;
}
