// A session's log with those of its subagents: headers, event numbers and copied history.
import { asArray, asCount, asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MAPPED, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochMs } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { Events } from "./events.js";
import { isHeader } from "./files.js";
import { EVENT } from "./keys.js";
import { linkSubagents } from "./subagents.js";

interface Log {
  readonly file: InputFile;
  readonly records: Iterable<InputRecord>;
  /** Where the copies end in each session of the file. It is filled when the first of them needs it. */
  readonly seedEnds: Map<unknown, number>;
  /** The ids of the sessions before it in a joined file. */
  readonly earlier?: ReadonlySet<unknown>;
}

/** How many of the first events are copies. From format 2 on, a marker ends them. */
function seedLengthOf(header: JsonObject, { file, seedEnds }: Log): number {
  if (header.isSeeded !== true) return asCount(header.seedLength) ?? 0;
  let [id, position] = [header.id, 0];
  for (const { value } of seedEnds.size === 0 ? recordsOf(file) : []) {
    const record = asObject(value);
    if (isHeader(record)) {
      [id, position] = [record.id, -1];
      seedEnds.set(id, 0);
    } else if (record.type === "session/end-seed" && asObject(record.data).inherited === true)
      seedEnds.set(id, asCount(record.seq) ?? position);
    position++;
  }
  return seedEnds.get(header.id) ?? 0;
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
  if (header.origin === "subagent") session.lacksParent();
}

function readLog(log: Log, events: Events, context: ReadContext): JsonObject {
  const { session, thread } = events;
  const { file, records, earlier } = log;
  const isMain = thread === session.main;
  const seen = new Set<string>();
  let header: JsonObject | undefined;
  let [seedLength, next, isNumbered] = [0, 0, true];
  // A copied event is counted in this session only if the input holds it nowhere else.
  const isHeldElsewhere = (seq: number): boolean =>
    !isMain ||
    (earlier?.size ? earlier.has(header?.parentSession) : context.origin !== undefined) ||
    context.history?.isCopy(`${asName(header?.parentSession)} ${seq}`, file.key) === true;
  const readHeader = (record: JsonObject): Fate => {
    // Without numbers, the events after a second header cannot be told from new ones.
    if (header) return header.id === record.id && isNumbered ? REPEATED : unknown("second-session");
    header = record;
    seedLength = seedLengthOf(record, log);
    if (isMain) describe(session, record);
    return MAPPED;
  };
  session.read(
    records,
    (record, loc) => {
      if (isHeader(record)) return readHeader(record);
      const stated = asCount(record.seq ?? record.seq0);
      const seq = stated ?? next;
      isNumbered &&= stated !== undefined;
      const identity = `${seq} ${asName(record.type)} ${asName(record.time)}`;
      if (stated !== undefined && seen.has(identity)) return REPEATED;
      seen.add(identity);
      if (seq > next)
        thread.gap(loc, { en: `\`seq\` is ${seq} where ${next} should come`, zh: `\`seq\` 应为 ${next}，实为 ${seq}` });
      next = Math.max(next, seq + eventCountOf(record));
      return events.read(record, seq, {
        loc,
        timestamp: fromEpochMs(record.time),
        inherited: seq < seedLength && isHeldElsewhere(seq),
      });
    },
    EVENT,
  );
  if (!header)
    session.lose("Session", thread.loc, { en: "the log has no session header", zh: "日志缺少会话的头部记录" });
  return header ?? {};
}

/** Reads a log and those of its subagents, and returns its creation time. */
function readFamily(log: Log, thread: Thread, session: SessionBuilder, context: ReadContext): number {
  const events = new Events(session, thread);
  const header = readLog(log, events, context);
  const own = context
    .children(log.file)
    .filter(({ kinship }) => thread !== session.main || kinship.parent === session.id);
  const children = own.map(({ file, kinship }) => {
    events.catalog.delete(kinship.id ?? "");
    const child = session.subagent(firstLineOf(file));
    return {
      child,
      createdAt: readFamily({ file, records: recordsOf(file), seedEnds: new Map() }, child, session, context),
    };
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
  const earlier = new Set<unknown>();
  const seedEnds = new Map<unknown, number>();
  const openingOf = (record: JsonObject): unknown => (isHeader(record) ? record.id : undefined);
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf)) {
    const session = context.session(loc);
    readFamily({ file, records, seedEnds, earlier }, session.main, session, context);
    earlier.add(session.id);
    yield session;
  }
}
