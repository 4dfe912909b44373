// A stored session with its subagents, as one session of the model.

import { asName, asObject, asString } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import type { History } from "../../builder/history.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochMs } from "../../builder/time.js";
import type { Statement } from "../../builder/usage/totals.js";
import type { ReadContext } from "../contract.js";
import { Conversation } from "./conversation.js";
import { pruneCleared } from "./sent.js";
import { createdAt, type Dialect, identityOf, type RawMessage, type StoredSession, sendsAsOpenCode } from "./stored.js";
import { usageOf } from "./usage.js";

const NO_TRANSCRIPT = {
  en: "a subagent's session is not in the input; bring the database, or export that session too",
  zh: "输入中缺少某个子智能体的会话；请提供数据库，或把那个会话也导出",
};

/** An undo deletes nothing until the next prompt. One that names a part keeps the start of that part's message. */
function markUndone(entries: readonly RawMessage[], revert: unknown): readonly RawMessage[] {
  const { messageID, partID } = asObject(revert);
  const named = messageID === undefined ? -1 : entries.findIndex(({ id }) => id === messageID);
  if (named < 0) return entries;
  return entries.map((entry, index) => (index >= named + (partID ? 1 : 0) ? { ...entry, abandoned: true } : entry));
}

/** A copy is a message that an earlier session has too, and that is older than the session that holds it. */
function markCopies(entries: readonly RawMessage[], { id = "", info }: StoredSession, history: History): RawMessage[] {
  const opened = createdAt(info) ?? 0;
  return entries.map((entry) => {
    const identity = identityOf(entry.value);
    const copied = identity !== undefined && history.isCopy(identity, id) && (createdAt(entry.value) ?? 0) < opened;
    return copied ? { ...entry, inherited: true } : entry;
  });
}

/** A reply names the message that it answers. A fork's copy may still name that of the origin. */
function reportGaps(entries: readonly RawMessage[], { info }: StoredSession, thread: Thread): void {
  const ids = new Set(entries.map(({ id }) => id));
  for (const { value, loc } of entries) {
    const parent = asName(asObject(value).parentID);
    if (parent === undefined || ids.has(parent) || (createdAt(value) ?? 0) < (createdAt(info) ?? 0)) continue;
    ids.add(parent);
    thread.gap(loc, {
      en: "the session lacks the message that this reply answers",
      zh: "会话中没有这条回复所回答的消息",
    });
  }
}

function describe(session: SessionBuilder, { id, info, forkedFrom }: StoredSession): void {
  session.id = id;
  session.producerVersion = asString(info.version);
  session.facts.title = asName(info.title);
  session.facts.cwd = asName(info.directory ?? asObject(info.location).directory);
  session.facts.startedAt = fromEpochMs(createdAt(info));
  session.facts.forkedFrom = forkedFrom;
  if (forkedFrom !== undefined || /\(fork #\d+\)$/.test(session.facts.title ?? "")) session.facts.lifecycle = "forked";
}

/** Version 2 adds the requests for titles to a session's totals, and does not say which model answered them. */
function statementOf({ info, loc }: StoredSession, dialect: Dialect): Statement {
  const usage = usageOf(info, dialect, asString(info.version));
  return { loc, totals: [{ usage, cost: usage?.statedCostUsd }], mayInherit: true, onlyCompared: true };
}

function link({ thread, starts }: Conversation, children: ReadonlyMap<unknown, Thread>, ifMissing?: Wording): void {
  const unlinked = new Set(children.values());
  for (const { at, call, childId, kind } of starts) {
    const child = children.get(childId);
    if (child) unlinked.delete(child);
    // A fork copies the call and its result. The subagent's session stays with the origin.
    thread.link(at, { kind, call, child, lost: child || at.inherited ? undefined : ifMissing });
  }
  for (const child of unlinked) thread.link({ loc: child.loc }, { child });
}

interface SessionOptions {
  readonly dialect: Dialect;
  readonly history?: History;
  /** The face never holds a subagent's messages, so their absence is no loss. */
  readonly withoutSubagents?: boolean;
}

export function readSession(root: StoredSession, context: ReadContext, options: SessionOptions): SessionBuilder {
  const { dialect, history, withoutSubagents } = options;
  const session = context.session(root.loc);
  describe(session, root);
  if (asName(root.info.parentID))
    session.lacksParent({
      en: "bring its export too, or the database",
      zh: "请一并提供那个会话的导出文件，或提供数据库",
    });
  const queue: [StoredSession, Thread][] = [[root, session.main]];
  for (const [stored, thread] of queue) {
    const conversation = new Conversation(session, thread, dialect, asString(stored.info.version));
    const entries = markUndone(stored.entries(session, thread), stored.info.revert);
    reportGaps(entries, stored, thread);
    for (const entry of history && stored === root ? markCopies(entries, root, history) : entries)
      conversation.read(entry);
    conversation.finish();
    if (sendsAsOpenCode(dialect)) pruneCleared(thread);
    thread.statement = statementOf(stored, dialect);
    const children = stored.children().map((child): [StoredSession, Thread] => [child, session.subagent(child.loc)]);
    for (const child of children) queue.push(child);
    link(
      conversation,
      new Map(children.map(([{ id }, own]) => [id, own])),
      withoutSubagents ? undefined : NO_TRANSCRIPT,
    );
  }
  if (session.main.messages.some(({ inherited }) => inherited)) session.facts.lifecycle = "forked";
  return session;
}
