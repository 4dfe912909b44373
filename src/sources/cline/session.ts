// The CLI's session folder: messages, manifest, compacted context and subagents.

import { asCount, asName, asNumber, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { MALFORMED, MAPPED, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochMs, fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { documentOf, itemsOf, rootOf } from "../../input/records.js";
import { isPrompt, partsOf } from "../../model/messages.js";
import type { Message } from "../../model/metamodel.js";
import type { ReadContext } from "../contract.js";
import { anthropicBlock, contentBlocks } from "../shared/anthropic.js";
import { textsIn } from "../shared/content.js";
import { linkByTask } from "../shared/delegations.js";
import { descendantsOf } from "../shared/descendants.js";
import { sideDocument } from "../shared/side-document.js";
import { compactionFileOf, forkOf, manifestFileOf } from "./files.js";
import { COMPACTED, DOCUMENT, MESSAGE } from "./keys.js";
import { addMessage, withoutInputTags } from "./messages.js";
import { totalsOf } from "./outcomes.js";

type IsCopy = (record: JsonObject) => boolean;

/** The side file repeats the messages that stayed in the context, after a summary if one was made. */
function addCompaction(thread: Thread, file: InputFile, state: JsonObject, byId: Map<unknown, Message[]>): void {
  const context = asObjects(state.messages);
  const summary = context.find(({ metadata }) => asObject(metadata).kind === "compaction_summary");
  const { tokensBefore, generatedAt } = asObject(summary?.metadata);
  const at = { loc: rootOf(file), timestamp: fromEpochMs(generatedAt) };
  const kept = context.flatMap(({ id }) => byId.get(id) ?? []);
  thread.compaction(at, {
    semantics: summary ? "summary" : "prune",
    medium: "side-file",
    tokensBefore: asCount(tokensBefore),
    kept,
  });
  if (summary) thread.summary(at, contentBlocks(summary.content).map(anthropicBlock));
  else {
    const stayed = new Set(kept);
    thread.drop([...byId.values()].flat().filter((message) => !stayed.has(message)));
    for (const copy of context) rewrite(thread, byId.get(copy.id) ?? [], copy);
  }
}

/** A compaction without a summary folds notes on the dropped work into the prompts that stay. */
function rewrite(thread: Thread, originals: readonly Message[], copy: JsonObject): void {
  const prompt = originals.find(isPrompt);
  const [first, ...others] = prompt ? partsOf(prompt, "text") : [];
  const texts = textsIn(contentBlocks(copy.content)).map(withoutInputTags);
  if (!first) return;
  thread.prune(first, texts.join("\n\n"));
  for (const part of others) thread.prune(part, undefined);
}

function fill(session: SessionBuilder, thread: Thread, file: InputFile, isCopy?: IsCopy): JsonObject {
  const document = asObject(documentOf(file));
  const root = rootOf(file);
  const prompt = asName(document.system_prompt);
  if (prompt) thread.system({ loc: root }, prompt);
  if (!Array.isArray(document.messages) || document.sessionId === undefined) session.account(root, MALFORMED);
  session.checkKeys(document, root, DOCUMENT);
  const records = itemsOf(document.messages, root, "messages");
  const byId = new Map<unknown, Message[]>();
  const read = (from: number, to?: number): void =>
    session.read(
      records.slice(from, to),
      (record, loc) => {
        if (byId.has(record.id)) return REPEATED;
        const first = thread.messages.length;
        const fate = addMessage(
          thread,
          { loc, timestamp: fromEpochMs(record.ts), inherited: isCopy?.(record) },
          record,
        );
        if (asName(record.id) && fate === MAPPED) byId.set(record.id, thread.messages.slice(first));
        return fate;
      },
      MESSAGE,
    );
  const sideFile = compactionFileOf(file);
  const state = asObject(sideDocument(sideFile, session));
  const last = records.findIndex(({ value }) => `id:${asName(asObject(value).id)}` === state.source_last_message_key);
  const cut = last >= 0 ? last + 1 : (asCount(state.source_message_count) ?? Number.POSITIVE_INFINITY);
  read(0, cut);
  if (sideFile && cut <= records.length) {
    addCompaction(thread, sideFile, state, byId);
    session.read([{ value: state, loc: rootOf(sideFile) }], () => MAPPED, COMPACTED);
  } else if (sideFile)
    session.lose("CompactionRecord", rootOf(sideFile), {
      en: "the compaction file matches no message",
      zh: "压缩文件与任何消息都对不上",
    });
  read(cut);
  return document;
}

export function* readSession(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(rootOf(file));
  const { main, facts } = session;
  const manifestFile = manifestFileOf(file);
  const manifest = asObject(sideDocument(manifestFile, session));
  const fork = forkOf(manifest);
  const forkedAt = Date.parse(fromIso(fork.forkedAt, "utc") ?? "");
  session.id = context.kinship.id;
  facts.forkedFrom = asName(fork.forkedFromSessionId);
  facts.lifecycle = facts.forkedFrom === undefined ? undefined : "forked";
  facts.startedAt = fromIso(manifest.started_at);
  facts.title = asName(asObject(manifest.metadata).title);
  facts.cwd = asName(manifest.cwd);
  if (context.kinship.parent !== undefined) session.lacksParent();
  const document = fill(session, main, file, ({ id, ts }) => {
    const seen = typeof id === "string" && context.history?.isCopy(id, session.id ?? file.key);
    // Copies keep their times, which tells them apart where the origin is not in the input.
    return seen || (!context.origin && (asNumber(ts) ?? forkedAt) < forkedAt);
  });
  session.producerVersion = asName(asObject(document.origin).version);
  // A running session's manifest lags behind its messages.
  if (manifestFile && manifest.status !== "running" && context.kinship.parent === undefined)
    main.statement = {
      loc: rootOf(manifestFile),
      totals: totalsOf(asObject(manifest.metadata).usage),
      mayInherit: true,
    };
  main.awaitsEnd = manifest.status === "running";
  if (manifest.status === "cancelled") main.interrupt();
  else if (manifest.status === "completed") main.turnEnd ??= "completed";
  else if (manifest.status === "failed") main.turnEnd = "error";

  const children = descendantsOf(file, context).map((relative) => {
    const thread = session.subagent(rootOf(relative.file));
    fill(session, thread, relative.file);
    return thread;
  });
  linkByTask(main, children, "spawn_agent", "task");
  yield session;
}
