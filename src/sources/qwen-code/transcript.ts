import { asName, asObject, type JsonObject } from "../../base/json.js";
import type { Fate } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { Kinship, ReadContext } from "../contract.js";
import { type Copies, linkSubagents, recordsOfOne, type Subagent, subagentTaker } from "../shared/gemini-subagents.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { joinedIds } from "../shared/session-ids.js";
import { sideDocument } from "../shared/side-document.js";
import { Chain } from "./chain.js";
import { TRANSCRIPT_KEYS } from "./keys.js";

const isSubagent = (record: JsonObject): boolean => record.isSidechain === true && record.agentId !== undefined;

/** A subagent's records carry the parent's session id, which alone would not tell it from its siblings. */
function idOf(record: JsonObject): string | undefined {
  const sessionId = asName(record.sessionId);
  return isSubagent(record) ? `${sessionId}/${asName(record.agentId)}` : sessionId;
}

export function kinship({ records: [first = {}] }: Head): Kinship {
  if (isSubagent(first)) return { id: idOf(first), parent: asName(first.sessionId) };
  return { id: idOf(first), origin: asName(asObject(first.forkedFrom).sessionId) };
}

export function sideFiles(file: InputFile): InputFile[] {
  const meta = file.neighbour(`${file.stem}.meta.json`);
  return meta ? [meta] : [];
}

export const nearby = (file: InputFile): InputFile[] =>
  [...new Set([file.stem, ...joinedIds(file)])]
    .flatMap((id) => file.filesIn(`../subagents/${id}`))
    .filter(({ baseName }) => /\.jsonl/i.test(baseName));

function readChain(session: SessionBuilder, chain: Chain, records: Iterable<InputRecord>): void {
  const { thread } = chain;
  const read = (record: JsonObject, loc: Loc): Fate => {
    const inherited = record.forkedFrom !== undefined;
    thread.name ??= asName(record.agentName);
    if (thread === session.main) {
      if (isSubagent(record)) thread.origin = "subagent";
      session.id ??= idOf(record);
      session.producerVersion = asName(record.version) ?? session.producerVersion;
      session.facts.cwd ??= asName(record.cwd);
      session.facts.forkedFrom ??= asName(asObject(record.forkedFrom).sessionId);
      if (inherited) session.facts.lifecycle = "forked";
    }
    return chain.read(record, { loc, timestamp: fromIso(record.timestamp), inherited });
  };
  session.read(records, read, TRANSCRIPT_KEYS);
}

/** `copies` are the files of one subagent. Most have one. */
function readSubagent(session: SessionBuilder, copies: Copies): Subagent {
  const chain = new Chain(session, session.subagent(firstLineOf(copies[0])));
  for (const file of copies) readChain(session, chain, recordsOfOne(file, idOf, session));
  chain.finish();
  const { toolUseId, isBackgrounded } = readMeta(session, chain.thread, copies);
  const kind = isBackgrounded ? "background" : "foreground";
  return { thread: chain.thread, callId: asName(toolUseId), kind: isBackgrounded === undefined ? undefined : kind };
}

function readMeta(session: SessionBuilder, thread: Thread, files: readonly InputFile[]): JsonObject {
  const meta = asObject(sideDocument(files.flatMap(sideFiles)[0], session));
  thread.model = asName(asObject(meta.persistedCliFlags).model);
  return meta;
}

export function* readTranscript(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const takeSubagents = subagentTaker(context.children(file));
  for (const { loc, records } of splitSessions(recordsOf(file), idOf)) {
    const session = context.session(loc);
    const chain = new Chain(session, session.main);
    readChain(session, chain, records);
    chain.finish();
    readMeta(session, session.main, [file]);
    if (session.main.origin === "subagent") session.lacksParent();
    const subagents = takeSubagents(session.id).map((copies) => readSubagent(session, copies));
    linkSubagents(session.main, subagents, ({ toolName }) => toolName === "agent" || toolName === "task");
    yield session;
  }
}
