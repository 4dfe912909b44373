// One conversation: a folder of event files, or the same events in one file.

import { asName, asObject, isObject, type JsonObject } from "../../base/json.js";
import { MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordIn, recordsOf, rootOf } from "../../input/records.js";
import type { Part } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { taskOf } from "../shared/subagents.js";
import { conversationIdOf, eventNumber, eventsBeside, isEventFile, stateFileOf, subagentsOf } from "./files.js";
import { assignUsage, totalOf } from "./metrics.js";
import { V0Events } from "./v0.js";
import { V1Events } from "./v1.js";

function* eventsOf(file: InputFile, session: SessionBuilder): Iterable<InputRecord> {
  let count = 0;
  for (const record of isEventFile(file) ? eventsBeside(file).map(recordIn) : recordsOf(file)) {
    count++;
    yield record;
  }
  if (count === 1) session.lose("Message", rootOf(file), "this is a single event; bring the whole events folder");
}

export function* readV0(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const session = context.session(rootOf(file));
  const events = new V0Events(session);
  session.id = conversationIdOf(file);
  session.read(eventsOf(file, session), (event, loc) => events.event(event, loc));
  events.finish();
  yield session;
}

function applyState(state: JsonObject, loc: Loc, { thread, replies }: V1Events): void {
  thread.model = asName(asObject(asObject(state.agent).llm).model);
  const { usage_to_metrics, service_to_metrics } = asObject(state.stats);
  for (const [use, metrics] of Object.entries(asObject(usage_to_metrics ?? service_to_metrics))) {
    // A parent restates what its subagents spent.
    if (/^(delegate|task):/.test(use) && thread.links.some(({ details }) => details.child)) continue;
    const rest = { loc, purpose: use.includes("condenser") ? "compaction" : "other" } as const;
    if (asObject(metrics).token_usages) assignUsage(thread, replies, asObject(metrics), rest);
    else thread.sideCall(rest, rest.purpose, totalOf(metrics));
  }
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
    readThread(event, session, child);
    const call = calls.get(taskOf(child));
    if (call) unlinked.delete(call);
    thread.link({ loc: call?.loc ?? child.loc }, { call, child });
  }
  for (const call of unlinked) thread.link({ loc: call.loc }, { call });
}

function readThread(file: InputFile, session: SessionBuilder, thread: Thread): JsonObject {
  const events = new V1Events(session, thread);
  session.read(eventsOf(file, session), (event, loc) => events.event(event, loc));
  const isStored = isEventFile(file);
  if (isStored) {
    const gap = eventsBeside(file).find((event, index) => eventNumber(event) > index);
    if (gap) session.lose("Message", rootOf(gap), "event files are missing before this one; copy the folder again");
    linkSubagents(file, session, thread);
  }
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
  const session = context.session(rootOf(file));
  const state = readThread(file, session, session.main);
  session.id = asName(state.id) ?? conversationIdOf(file);
  session.facts.cwd = asName(asObject(state.workspace).working_dir);
  yield session;
}
