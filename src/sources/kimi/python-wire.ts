// The Python CLI's wire log, with the subagents in it and the context files beside it.
import { getOrCreate } from "../../base/collections.js";
import { asName, asObject, asObjects, isObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromEpochSeconds } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Kinship, ReadContext } from "../contract.js";
import { checkOpening } from "../shared/fragments.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { headerIn } from "./files.js";
import { PYTHON_EVENT } from "./keys.js";
import { CONTEXT_NAME, isBookkeeping, pythonSessionId } from "./python-context.js";
import { Events } from "./python-events.js";

const isWire = ({ stem }: InputFile): boolean => stem.toLowerCase() === "wire";

export function contextFiles(wire: InputFile): InputFile[] {
  return isWire(wire) ? wire.filesIn(".").filter(({ stem }) => CONTEXT_NAME.test(stem)) : [];
}

export const subagentWires = (wire: InputFile): InputFile[] => wire.filesIn("subagents", 1).filter(isWire);

export function pythonKinship({ file: { folders } }: Head): Kinship {
  return folders[1] === "subagents" ? { parent: folders[2] } : { id: folders[0] };
}

/** Only the context keeps the system prompt, in its first row. */
function addSystemPrompt(thread: Thread, wire: InputFile): void {
  const file = contextFiles(wire).find(({ stem }) => stem.toLowerCase() === "context");
  const [first] = file ? recordsOf(file) : [];
  const { role, content } = asObject(first?.value);
  if (first && role === "_system_prompt" && typeof content === "string")
    thread.systemPrompt({ loc: first.loc }, content);
}

/** Protocol 1.2 and later. */
const WRITES_TURN_END = /^(1\.([2-9]|\d\d)|[2-9])/;

class Agents {
  readonly main: Events;
  /** By agent id, or before there were ids by the call that started each. */
  readonly subagents = new Map<unknown, Events>();
  readonly withOwnLog = new Set<unknown>();
  readonly linked = new Set<Events>();

  constructor(readonly session: SessionBuilder) {
    this.main = new Events(session.main);
  }

  readLog(records: Iterable<InputRecord>, events: Events): void {
    let hasBegun = false;
    this.session.read(records, (record, loc) => {
      if (record.type === "metadata") {
        if (hasBegun) return unknown("second-session");
        events.thread.awaitsEnd = WRITES_TURN_END.test(String(record.protocol_version));
        return noise("metadata");
      }
      hasBegun = true;
      if (record.message === undefined) return unknown(record.type);
      return this.#event(events, record.message, { loc, timestamp: fromEpochSeconds(record.timestamp) });
    });
  }

  /** The context files repeat the conversation. If they hold more, the wire log is incomplete. */
  compareContexts(wire: InputFile, all: readonly Events[]): void {
    const isLogged = (id: unknown): boolean => all.some(({ thread }) => thread.latestCall(asName(id) ?? ""));
    for (const file of contextFiles(wire)) {
      let whole = true;
      this.session.read(recordsOf(file), ({ role, tool_calls }, loc) => {
        if (isBookkeeping(role)) return noise(role);
        if (role === "_system_prompt") return MAPPED;
        if (whole && !asObjects(tool_calls).every(({ id }) => isLogged(id))) {
          whole = false;
          this.session.lose("Message", loc, {
            en: "a context file holds calls that the wire log lacks; name that file alone to read them",
            zh: "上下文文件中有 wire 日志里没有的调用；单独指定该文件即可读到它们",
          });
        }
        return role === "user" || role === "assistant" || role === "tool" ? REPEATED : unknown(role, "role");
      });
    }
  }

  #event(events: Events, message: unknown, at: At): Fate {
    const { type, payload } = asObject(message);
    if (!isObject(payload)) return MALFORMED;
    this.session.checkKeys({ type, payload }, at.loc, PYTHON_EVENT);
    if (type !== "SubagentEvent") return events.read(type, payload, at);
    const call = asName(payload.parent_tool_call_id ?? payload.task_tool_call_id);
    const key = asName(payload.agent_id) ?? events.thread.latestCall(call ?? "");
    const child = getOrCreate(this.subagents, key, () => new Events(this.session.subagent(at.loc)));
    child.thread.name ??= asName(payload.subagent_type);
    if (child !== events && !this.linked.has(child)) {
      this.linked.add(child);
      events.thread.link(at, { call, child: child.thread });
    }
    return this.withOwnLog.has(key) ? REPEATED : this.#event(child, payload.event, at);
  }
}

/** `file` is given if the files beside it belong to these records. */
function fill(session: SessionBuilder, records: Iterable<InputRecord>, context: ReadContext, file?: InputFile): void {
  const agents = new Agents(session);
  const wires = file ? context.children(file).map((child) => child.file) : [];
  for (const wire of wires) {
    const events = new Events(session.subagent(firstLineOf(wire)));
    agents.subagents.set(wire.folders[0], events);
    agents.withOwnLog.add(wire.folders[0]);
    addSystemPrompt(events.thread, wire);
    agents.readLog(recordsOf(wire), events);
  }
  if (file) {
    session.nameAfter(pythonSessionId(file));
    addSystemPrompt(session.main, file);
  }
  agents.readLog(records, agents.main);
  checkOpening(session.main);
  const all = [agents.main, ...agents.subagents.values()];
  for (const events of all) {
    events.close();
    const { thread } = events;
    if (events !== agents.main && !agents.linked.has(events)) session.main.link({ loc: thread.loc }, { child: thread });
  }
  for (const wire of file ? [file, ...wires] : []) agents.compareContexts(wire, all);
}

export function* readPythonWire(file: InputFile, context: ReadContext): Generator<SessionBuilder> {
  let isFirst = true;
  for (const { loc, records } of splitSessions(recordsOf(file), headerIn)) {
    const session = context.session(loc);
    if (context.kinship.parent !== undefined) session.lacksParent();
    fill(session, records, context, isFirst ? file : undefined);
    isFirst = false;
    yield session;
  }
}
