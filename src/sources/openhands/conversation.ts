// One conversation: a folder of event files, or the same events in one file.

import { asName, asObject, isObject, type JsonObject } from "../../base/json.js";
import { MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordIn, recordsOf, rootOf } from "../../input/records.js";
import type { Part } from "../../model/metamodel.js";
import { addCounts } from "../../model/usage.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { type Opening, splitSessions } from "../shared/joined-sessions.js";
import { taskOf } from "../shared/subagents.js";
import {
  conversationIdOf,
  eventNumber,
  eventsBeside,
  isEventFile,
  isSubagentEvent,
  stateFileOf,
  subagentsOf,
} from "./files.js";
import { V0_KEYS, V1_KEYS } from "./keys.js";
import { assignUsage, costOf, totalOf } from "./metrics.js";
import { V0Events } from "./v0.js";
import { V1Events } from "./v1.js";

interface Events {
  /** The file, or any one of the folder's. */
  readonly file: InputFile;
  readonly records: Iterable<InputRecord>;
}

const eventsAround = (file: InputFile): Events => ({ file, records: eventsBeside(file).map(recordIn) });

/** A folder holds one conversation. A file holds several if exports were joined. */
function* conversationsIn(
  file: InputFile,
  context: ReadContext,
  openingOf: Opening,
): Iterable<[SessionBuilder, Events]> {
  const parts = isEventFile(file)
    ? [{ ...eventsAround(file), loc: rootOf(file) }]
    : splitSessions(recordsOf(file), openingOf);
  const name = conversationIdOf(file);
  let count = 0;
  for (const { loc, records } of parts) {
    const session = context.session(++count === 1 ? rootOf(file) : loc);
    session.nameAfter(count === 1 ? name : `${name}.${count}`);
    yield [session, { file, records }];
  }
}

function readEvents({ file, records }: Events, session: SessionBuilder, events: V0Events | V1Events): void {
  let count = 0;
  for (const record of records) {
    session.read([record], (event, loc) => events.event(event, loc), events instanceof V0Events ? V0_KEYS : V1_KEYS);
    count++;
  }
  if (count === 1)
    session.lose("Message", rootOf(file), {
      en: "this is a single event; bring the whole events folder",
      zh: "这只是单个事件；请提供整个 events 文件夹",
    });
  const gap = isEventFile(file) && eventsBeside(file).find((event, index) => eventNumber(event) > index);
  if (gap)
    session.lose("Message", rootOf(gap), {
      en: "event files are missing before this one; copy the folder again",
      zh: "这个事件文件之前有文件缺失；请重新复制该文件夹",
    });
}

export function* readV0(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  // The first event may be written again, with its time.
  const openingOf: Opening = ({ id, timestamp }) => (id === 0 ? timestamp : undefined);
  for (const [session, stored] of conversationsIn(file, context, openingOf)) {
    const events = new V0Events(session);
    readEvents(stored, session, events);
    events.finish();
    yield session;
  }
}

function applyState(state: JsonObject, loc: Loc, { thread, replies }: V1Events): void {
  thread.model = asName(asObject(asObject(state.agent).llm).model);
  const { usage_to_metrics, service_to_metrics } = asObject(state.stats);
  let cost: number | undefined;
  for (const [use, metrics] of Object.entries(asObject(usage_to_metrics ?? service_to_metrics))) {
    // A parent restates what its subagents spent.
    if (/^(delegate|task):/.test(use) && thread.links.some(({ details }) => details.child)) continue;
    const rest = { loc, purpose: use.includes("condenser") ? "compaction" : "other" } as const;
    if (asObject(metrics).token_usages) assignUsage(thread, replies, asObject(metrics), rest);
    else thread.sideCall(rest, rest.purpose, totalOf(metrics));
    cost = addCounts(cost, costOf(metrics));
  }
  thread.statement = { loc, totals: [{ cost }] };
}

/** No id ties a subagent to its call, so the task's text does. */
function callsByTask({ messages }: Thread): Map<unknown, Part> {
  const calls = new Map<unknown, Part>();
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.toolName !== "delegate" && part.toolName !== "task") continue;
    const { tasks, prompt } = asObject(part.arguments);
    for (const task of [prompt, ...Object.values(asObject(tasks))])
      if (typeof task === "string") calls.set(task, calls.get(task) ?? part);
  }
  return calls;
}

function linkSubagents(file: InputFile, session: SessionBuilder, thread: Thread): void {
  const calls = callsByTask(thread);
  const unlinked = new Set(calls.values());
  for (const event of subagentsOf(file)) {
    const child = session.subagent(rootOf(event));
    readThread(eventsAround(event), session, child);
    const call = calls.get(taskOf(child));
    if (call) unlinked.delete(call);
    thread.link({ loc: call?.loc ?? child.loc }, { call, child });
  }
  for (const call of unlinked) thread.link({ loc: call.loc }, { call });
}

function readThread(stored: Events, session: SessionBuilder, thread: Thread): JsonObject {
  const { file } = stored;
  const events = new V1Events(session, thread);
  readEvents(stored, session, events);
  const isStored = isEventFile(file);
  if (isStored) linkSubagents(file, session, thread);
  const stateFile = isStored ? stateFileOf(file) : undefined;
  const record = stateFile && recordIn(stateFile);
  session.read(record ? [record] : [], (value, loc) => {
    applyState(value, loc, events);
    return MAPPED;
  });
  const state = isObject(record?.value) ? record.value : {};
  events.finish(undefined, asName(state.leaf_event_id));
  return state;
}

export function* readV1(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const openingOf: Opening = ({ kind, id, parent_id }) => (kind === "SystemPromptEvent" && !parent_id ? id : undefined);
  for (const [session, stored] of conversationsIn(file, context, openingOf)) {
    const state = readThread(stored, session, session.main);
    session.id = asName(state.id) ?? session.id;
    session.facts.cwd = asName(asObject(state.workspace).working_dir);
    if (isSubagentEvent(file)) session.lacksParent();
    yield session;
  }
}
