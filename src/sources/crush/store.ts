// The sessions of a database, each with its subagents.
import { groupBy } from "../../base/collections.js";
import { asName, asString } from "../../base/json.js";
import { MALFORMED, MAPPED, noise } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochSeconds } from "../../builder/time.js";
import { type Database, type Row, withDatabase } from "../../input/database.js";
import type { InputFile } from "../../input/file.js";
import type { ReadContext } from "../contract.js";
import { checkOpening } from "../shared/fragments.js";
import { type SessionNode, sessionRows, sessionTrees } from "../shared/session-trees.js";
import { startsIn } from "../shared/subagents.js";
import { asCost } from "../shared/usage.js";
import { Conversation } from "./conversation.js";

const STARTS_SUBAGENT = new Set<unknown>(["agent", "agentic_fetch"]);

function readThread(database: Database, session: SessionBuilder, thread: Thread, { value, loc }: Row): void {
  const id = asName(value.id);
  session.account(loc, id && loc.table === "sessions" ? MAPPED : MALFORMED);
  // The token columns are set anew by each call, to sums that changed between releases. They are no usage.
  const { prompt_tokens, completion_tokens, cost } = value;
  if (prompt_tokens || completion_tokens) thread.attributes = { prompt_tokens, completion_tokens, cost };
  new Conversation(session, thread, value.summary_message_id).read(
    database.rows("messages", { where: { session_id: id ?? "" }, orderBy: ["created_at"] }),
  );
  checkOpening(thread);
}

/** A subagent's session has the id of its call, since 0.12 after the reply's id and `$$`. */
function linkSubagents({ thread, children }: SessionNode<Row>): void {
  const waiting = groupBy(children.toReversed(), ({ stored }) => asString(stored.value.id)?.split("$$").at(-1));
  const unlinked = new Set(children.map((child) => child.thread));
  const answered = new Set(thread.messages.map(({ parts: [part] }) => !part?.isError && part?.call));
  for (const { call, at } of startsIn(thread, ({ toolName }) => STARTS_SUBAGENT.has(toolName))) {
    const child = waiting.get(call.callId)?.pop()?.thread;
    if (child) unlinked.delete(child);
    else if (!answered.has(call.id)) continue;
    const lost = child
      ? undefined
      : { en: "a subagent's session is not in the database", zh: "数据库中缺少某个子智能体的会话" };
    thread.link(at, { kind: "foreground", call, child, lost });
  }
  for (const child of unlinked) thread.link({ loc: child.loc }, { child });
}

function describe(session: SessionBuilder, { value, loc }: Row): void {
  session.id = asName(value.id);
  session.facts.title = asName(value.title);
  session.facts.startedAt = fromEpochSeconds(value.created_at);
  if (asName(value.parent_session_id))
    session.lacksParent({ en: "bring a database that has both", zh: "请提供同时包含两者的数据库" });
  session.main.statement = { loc, totals: [{ cost: asCost(value.cost) }], scope: "session" };
}

export function readStore(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  return withDatabase(file, function* (database) {
    const rows = sessionRows(database);
    const byId = new Map(rows.map((row) => [row.value.id, row]));
    const parentOf = ({ value: { parent_session_id: id } }: Row): Row | undefined => (id ? byId.get(id) : undefined);
    const titleOf = ({ value }: Row): Row | undefined => byId.get(`title-${value.id}`);
    const titles = new Set(rows.map(titleOf));
    const conversations = rows.filter((row) => !titles.has(row));
    for (const { session, root, nodes } of sessionTrees(context, conversations, parentOf, ({ loc }) => loc)) {
      describe(session, root);
      for (const node of nodes) {
        readThread(database, session, node.thread, node.stored);
        linkSubagents(node);
        const title = titleOf(node.stored);
        if (title) session.account(title.loc, noise("title-session"));
      }
      yield session;
    }
  });
}
