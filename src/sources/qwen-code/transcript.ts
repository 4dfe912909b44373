import { asName, asObject } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Kinship, ReadContext } from "../contract.js";
import { linkSubagents, type Subagent } from "../shared/gemini-subagents.js";
import { sideDocument } from "../shared/side-document.js";
import { Chain } from "./chain.js";

export function kinship({ records: [first = {}] }: Head): Kinship {
  const sessionId = asName(first.sessionId);
  if (first.isSidechain === true && first.agentId !== undefined)
    return { id: `${sessionId}/${asName(first.agentId)}`, parent: sessionId };
  return { id: sessionId, origin: asName(asObject(first.forkedFrom).sessionId) };
}

export function sideFiles(file: InputFile): InputFile[] {
  const meta = file.neighbour(`${file.stem}.meta.json`);
  return meta ? [meta] : [];
}

export const nearby = (file: InputFile): InputFile[] =>
  file.filesIn(`../subagents/${file.stem}`).filter(({ baseName }) => /\.jsonl/i.test(baseName));

function readChain(session: SessionBuilder, thread: Thread, file: InputFile): Subagent {
  const chain = new Chain(session, thread);
  session.read(recordsOf(file), (record, loc) => {
    const inherited = record.forkedFrom !== undefined;
    thread.name ??= asName(record.agentName);
    if (thread === session.main) {
      session.id ??= asName(record.sessionId);
      session.producerVersion = asName(record.version) ?? session.producerVersion;
      session.facts.cwd ??= asName(record.cwd);
      session.facts.forkedFrom ??= asName(asObject(record.forkedFrom).sessionId);
      if (inherited) session.facts.lifecycle = "forked";
    }
    return chain.read(record, { loc, timestamp: fromIso(record.timestamp), inherited });
  });
  chain.finish();
  const { toolUseId, isBackgrounded, persistedCliFlags } = asObject(sideDocument(sideFiles(file)[0], session));
  thread.model = asName(asObject(persistedCliFlags).model);
  const kind = isBackgrounded ? "background" : "foreground";
  return { thread, callId: asName(toolUseId), kind: isBackgrounded === undefined ? undefined : kind };
}

export function* readTranscript(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(firstLineOf(file));
  if (context.kinship.parent !== undefined) {
    session.main.origin = "subagent";
    session.id = context.kinship.id;
  }
  readChain(session, session.main, file);
  const subagents = context
    .children(file)
    .map(({ file: child }) => readChain(session, session.subagent(firstLineOf(child)), child));
  linkSubagents(session.main, subagents, ({ toolName }) => toolName === "agent" || toolName === "task");
  yield session;
}
