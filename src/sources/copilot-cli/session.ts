// A log or a stream of events, split by the agent that each belongs to.
import { getOrCreate } from "../../base/collections.js";
import { asName, asObject, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, MAPPED, noise, noiseAmong, REPEATED, unknown } from "../../builder/fate.js";
import { History } from "../../builder/history.js";
import { RecordTree } from "../../builder/record-tree.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Link } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { Agent } from "./agent.js";
import { originNamedBy } from "./forks.js";
import { EVENT } from "./keys.js";
import { StreamGaps } from "./stream-gaps.js";
import { Shutdowns } from "./usage.js";

const otherFate = noiseAmong(
  `assistant.intent assistant.turn_end assistant.turn_start hook.end hook.progress hook.start model.message
  model.messages_snapshot model.model_call_started model.model_call_success model.response model.turn_ended
  model.turn_started permission.completed permission.requested session.auto_mode_resolved session.context_changed
  session.info session.mode_changed session.permissions_changed session.plan_changed session.remote_steerable_changed
  session.task_complete session.title_changed session.usage_checkpoint session.warning session.workspace_file_changed
  skill.invoked subagent.deselected subagent.selected`.split(/\s+/),
);

const KINDS: Readonly<Record<string, Link["kind"]>> = { sync: "foreground", background: "background" };

/** Seen in 1.0.10 and no longer in 1.0.20: the parent of a saved event may be one that was only shown. */
const NAMES_UNSAVED_PARENTS = /^(0\.|1\.0\.1?\d(?!\d))/;

const opensTree = ({ type, data }: JsonObject): boolean =>
  type === "session.start" && !NAMES_UNSAVED_PARENTS.test(String(asObject(data).copilotVersion));

class Log {
  readonly #main: Agent;
  /** By agent id, and by the id of the call that started it: older releases give only that. */
  readonly #subagents = new Map<string | undefined, Agent>();
  /** The agent that made each call. */
  readonly #callers = new Map<unknown, Agent>();
  readonly #seen = new Set<string>();
  readonly #shutdowns: Shutdowns;
  /** Only a saved log may have a tree. Any other is checked for gaps agent by agent. */
  #tree: RecordTree | undefined;
  readonly #gaps = new Map<Agent, StreamGaps>();

  constructor(
    readonly session: SessionBuilder,
    readonly history: History,
  ) {
    this.#main = new Agent(session.main);
    this.#shutdowns = new Shutdowns(session.main);
  }

  read(event: JsonObject, loc: Loc): Fate {
    const { type } = event;
    if (event.ephemeral === true && typeof type === "string") return noise(type);
    const id = asName(event.id);
    if (id !== undefined && this.#seen.has(id)) return REPEATED;
    if (id !== undefined) this.#seen.add(id);
    if (opensTree(event)) this.#tree ??= new RecordTree(this.session.main);
    // The events of a side call hang on ephemeral ones.
    if (id !== undefined) this.#tree?.add(id, String(type).startsWith("model.") ? undefined : event.parentId, loc);
    const inherited =
      id !== undefined && this.history.isCopy(`${id} ${event.timestamp}`, `${loc.file} ${this.session.loc.line}`);
    const at = { loc, timestamp: fromIso(event.timestamp), inherited };
    const data = asObject(event.data);
    const fate = this.#aboutSession(event, data, at);
    if (fate) return fate;
    const agent = this.#agentOf(event, data, at);
    if (!this.#tree) {
      const lacksParent = typeof event.parentId === "string" && !this.#seen.has(event.parentId);
      getOrCreate(this.#gaps, agent, () => new StreamGaps(agent.thread)).add(type, data, loc, lacksParent);
    }
    if (type === "assistant.turn_start" || type === "assistant.turn_end")
      agent.thread.awaitsEnd = type === "assistant.turn_start";
    if (type === "subagent.started") return MAPPED;
    if (type === "assistant.message" && !data.chunkIndex) this.#shutdowns.replies++;
    if (type === "tool.execution_start") this.#callers.set(data.toolCallId, agent);
    return agent.read(type, data, at) ?? otherFate(type);
  }

  finish(): void {
    for (const agent of [this.#main, ...this.#subagents.values()]) agent.flush();
  }

  #aboutSession(event: JsonObject, data: JsonObject, at: At): Fate | undefined {
    const { session } = this;
    const { facts } = session;
    switch (event.type) {
      case "session.start":
        if (session.id !== undefined) return unknown("second-session");
        session.id = asName(data.sessionId);
        session.producerVersion = asName(data.copilotVersion);
        facts.startedAt = fromIso(data.startTime);
        facts.cwd = asName(asObject(data.context).cwd);
        facts.lifecycle = "new";
        this.#main.configure(data);
        return MAPPED;
      case "session.resume":
        if (facts.lifecycle !== "forked") facts.lifecycle = "resumed";
        this.#shutdowns.replies = 0;
        this.#main.resume();
        this.#main.configure(data);
        return MAPPED;
      case "session.shutdown":
        this.#shutdowns.add(data.modelMetrics, at);
        return MAPPED;
      case "result":
        session.id ??= asName(event.sessionId);
        session.main.awaitsEnd = false;
        return MAPPED;
      default: {
        const origin = originNamedBy(event);
        if (origin === undefined) return undefined;
        facts.lifecycle = "forked";
        facts.forkedFrom = origin;
        return MAPPED;
      }
    }
  }

  #agentOf({ type, agentId }: JsonObject, data: JsonObject, at: At): Agent {
    const isAboutSubagent = typeof type === "string" && type.startsWith("subagent.");
    const callId = asName(isAboutSubagent ? data.toolCallId : data.parentToolCallId);
    const key = asName(agentId) ?? callId;
    if (key === undefined) return this.#main;
    const known = this.#subagents.get(key);
    if (known) return known;
    const agent = new Agent(this.session.subagent(at.loc));
    agent.thread.name = asName(data.agentName);
    this.#subagents.set(key, agent).set(callId ?? key, agent);
    const parent = (this.#callers.get(callId) ?? this.#main).thread;
    const mode = data.executionMode ?? asObject(parent.latestCall(callId ?? key)?.arguments).mode;
    parent.link(at, { kind: lookUp(KINDS, mode), call: callId, child: agent.thread });
    return agent;
  }
}

function readRun(session: SessionBuilder, records: Iterable<InputRecord>, history: History): SessionBuilder {
  const log = new Log(session, history);
  session.read(records, (event, loc) => log.read(event, loc), EVENT);
  log.finish();
  return session;
}

const openingOf = ({ type, data }: JsonObject): unknown =>
  type === "session.start" ? asObject(data).sessionId : undefined;

export function* readSession(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const history = context.history ?? new History();
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf)) {
    const session = readRun(context.session(loc), records, history);
    if (session.id === undefined)
      session.lose("Session", loc, { en: "the log has no `session.start`", zh: "日志中没有 `session.start`" });
    yield session;
  }
}

/** A stream names its session only in the `result` that closes each run. */
export function* readStream(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const runs = new Map<unknown, InputRecord[][]>();
  let open: InputRecord[] = [];
  let latest: unknown;
  const close = (id: unknown): void => {
    getOrCreate(runs, id, () => []).push(open);
    [open, latest] = [[], id];
  };
  for (const record of recordsOf(file)) {
    const { type, sessionId } = asObject(record.value);
    open.push(record);
    if (type === "result") close(sessionId);
  }
  close(open.some(({ value }) => asObject(value).type === "user.message") ? undefined : latest);
  for (const records of Array.from(runs.values(), (pieces) => pieces.flat())) {
    const session = readRun(context.session(records[0]?.loc ?? firstLineOf(file)), records, new History());
    // A run that no `result` names was never closed.
    session.main.awaitsEnd ||= session.id === undefined;
    yield session;
  }
}
