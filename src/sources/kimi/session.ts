// A Kimi Code session: the main agent's log, its subagents' logs, and the state file that labels them.
import { asName, asObject } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochMs, fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { AgentLog, type Spawn } from "./agent-log.js";
import { agentIdOf, fieldsOf, headerIn, sessionIdOf } from "./files.js";
import { WIRE_RECORD } from "./keys.js";

/** Before protocol 1.5, only the result of the call names its subagent. */
function spawnsOf({ spawns, loop, thread }: AgentLog): Spawn[] {
  const recorded = new Set(spawns.map(({ call }) => call));
  const named = thread.messages.flatMap(({ parts, inherited }) =>
    parts.flatMap((call) => {
      const agentId = loop.started.get(call);
      if (agentId === undefined || recorded.has(call)) return [];
      const background = asObject(call.arguments).run_in_background === true;
      return [{ agentId, call, background, at: { loc: call.loc, inherited } }];
    }),
  );
  return [...spawns, ...named];
}

function link(main: AgentLog, subagents: ReadonlyMap<string | undefined, AgentLog>): void {
  const unlinked = new Set([...subagents.values()].map(({ thread }) => thread));
  for (const log of [main, ...subagents.values()]) {
    for (const { agentId, call, at, background } of spawnsOf(log)) {
      const child = subagents.get(agentId)?.thread;
      if (child === log.thread) continue;
      if (child) unlinked.delete(child);
      const lost =
        child || at.inherited
          ? undefined
          : {
              en: "a subagent's log is not in the input; bring the session's whole folder",
              zh: "输入中缺少某个子智能体的日志；请提供该会话的整个文件夹",
            };
      log.thread.link(at, { kind: background ? "background" : "foreground", call, child, lost });
    }
  }
  for (const child of unlinked) main.thread.link({ loc: child.loc }, { child });
}

function describe(session: SessionBuilder, file: InputFile): void {
  const state = fieldsOf(file, "state.json", session);
  const manifest = fieldsOf(file, "manifest.json", session);
  if (asName(state.id ?? manifest.sessionId)) session.id = sessionIdOf(file);
  else session.nameAfter(sessionIdOf(file));
  session.producerVersion = asName(manifest.kimiCodeVersion);
  Object.assign(session.facts, {
    title: asName(state.title),
    cwd: asName(state.cwd ?? state.workDir),
    forkedFrom: asName(state.forkedFrom),
    startedAt: fromEpochMs(state.createdAt) ?? fromIso(state.createdAt),
  });
}

function readLog(session: SessionBuilder, thread: Thread, records: Iterable<InputRecord>): AgentLog {
  const log = new AgentLog(session, thread);
  session.read(records, (record, loc) => log.read(record, loc), WIRE_RECORD);
  log.loop.closeStep();
  if (!log.hasHeader)
    thread.gap(thread.loc, { en: "the log has no `metadata` header", zh: "日志缺少 `metadata` 头部记录" });
  return log;
}

export function* readSession(file: InputFile, context: ReadContext): Generator<SessionBuilder> {
  let isFirst = true;
  for (const { loc, records } of splitSessions(recordsOf(file), headerIn)) {
    const session = context.session(loc);
    // Where logs were joined, the folder is that of the first.
    if (isFirst) describe(session, file);
    if (context.kinship.parent !== undefined) session.lacksParent();
    const main = readLog(session, session.main, records);
    if (main.forked || session.facts.forkedFrom) session.facts.lifecycle = "forked";
    const subagents = (isFirst ? context.children(file) : []).map(
      ({ file: wire }) =>
        [agentIdOf(wire), readLog(session, session.subagent(firstLineOf(wire)), recordsOf(wire))] as const,
    );
    link(main, new Map(subagents));
    isFirst = false;
    yield session;
  }
}
