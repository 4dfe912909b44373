// A session, as JSON Lines or as the older single document, with the files of its subagents.
import { asName, asObject, asObjects } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Message } from "../../model/metamodel.js";
import type { Kinship, ReadContext } from "../contract.js";
import { geminiBlock, geminiParts } from "../shared/gemini.js";
import { linkSubagents } from "../shared/gemini-subagents.js";
import { readReply, readUser } from "./messages.js";
import { CANCELLED, type LogMessage, Replay } from "./replay.js";

const AGENT_TOOLS = new Set<unknown>([
  "invoke_agent",
  "delegate_to_agent",
  "cli_help",
  "codebase_investigator",
  "generalist",
]);

/** A subagent names its parent only by its folder. Resuming an old document copies it under the same id. */
export function kinship({ file, records: [header = {}] }: Head): Kinship {
  const id = asName(header.sessionId);
  return header.kind === "subagent" ? { id, parent: file.folders[0] } : { id, lineage: id };
}

/** The subagents' folder is named by the full session id. The file name has only a prefix, so read the header. */
export function nearby(file: InputFile): InputFile[] {
  const [header] = recordsOf(file);
  const id = asName(asObject(header?.value).sessionId);
  return id !== undefined && /^[\w-]+$/.test(id) ? file.filesIn(id, 1) : [];
}

function readEntry(
  thread: Thread,
  at: At,
  { record, context, kept }: LogMessage,
  made: ReadonlyMap<LogMessage, Message[]>,
): void {
  const parts = geminiParts(record.content);
  if (kept) {
    const stayed = [...new Set(kept.flatMap((entry) => made.get(entry) ?? []))];
    thread.compaction(at, { semantics: "summary", medium: "inline", kept: stayed.length > 0 ? stayed : undefined });
    thread.summary(at, parts.map(geminiBlock));
  } else if (record.type === "user") readUser(thread, at, parts);
  else if (record.type === "gemini") readReply(thread, at, record, context);
  else if (record.type === "error") thread.madeUp(at, parts.map(geminiBlock), "error");
  else if (record.content === CANCELLED) thread.injected(at, CANCELLED, "interruption");
}

function readThread(session: SessionBuilder, thread: Thread, file: InputFile, { history }: ReadContext): Replay {
  const replay = new Replay(session);
  session.read(recordsOf(file), (record, loc) => replay.read(record, loc));
  if (replay.header.get("kind") === "subagent") thread.origin = "subagent";
  const made = new Map<LogMessage, Message[]>();
  for (const entry of replay.entries.values()) {
    if (entry.original) continue;
    const { id, loc, record, abandoned } = entry;
    const inherited = history?.isCopy(`${asName(replay.header.get("sessionId"))} ${id}`, file.label);
    const firstSeq = thread.messages.length;
    readEntry(thread, { loc, timestamp: fromIso(record.timestamp), abandoned, inherited }, entry, made);
    made.set(entry, thread.messages.slice(firstSeq));
  }
  return replay;
}

export function* readSession(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(firstLineOf(file));
  const { header, entries } = readThread(session, session.main, file, context);
  session.id = asName(header.get("sessionId"));
  session.facts.startedAt = fromIso(header.get("startTime"));
  if (session.main.origin === "main") session.facts.title = asName(header.get("summary"));
  const calls = [...entries.values()].flatMap(({ record }) => asObjects(record.toolCalls));
  const starts = new Map(calls.filter(({ agentId }) => agentId !== undefined).map((call) => [call.agentId, call]));
  const subagents = context.children(file).map((child) => {
    const thread = session.subagent(firstLineOf(child.file));
    readThread(session, thread, child.file, context);
    const start = starts.get(child.kinship.id);
    thread.name = asName(asObject(start?.args).agent_name);
    return { thread, callId: asName(start?.id) };
  });
  const startIds = new Set([...starts.values()].map(({ id }) => id));
  linkSubagents(session.main, subagents, ({ toolName, callId }) => AGENT_TOOLS.has(toolName) || startIds.has(callId));
  yield session;
}
