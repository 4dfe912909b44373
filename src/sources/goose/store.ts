import { asName, asObject, unwrapJson } from "../../base/json.js";
import { MALFORMED, MAPPED, REPEATED } from "../../builder/fate.js";
import { History } from "../../builder/history.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import { byModel, type Total } from "../../builder/usage/totals.js";
import { type Database, type Row, withDatabase } from "../../input/database.js";
import type { InputFile } from "../../input/file.js";
import type { ReadContext } from "../contract.js";
import { sessionRows, sessionTrees } from "../shared/session-trees.js";
import { billed, readUsage, replyTaker } from "../shared/usage.js";
import { accumulatedIn, readConversation } from "./conversation.js";

/** `usage_ledger` has no message ids, so rows match replies by token counts. */
function readLedger(session: SessionBuilder, thread: Thread, calls: readonly Row[]): Total[] {
  const takeReply = replyTaker(thread.messages.filter(({ usage, inherited }) => usage && !inherited));
  const totals: Total[] = [];
  session.read(calls, (row, loc) => {
    const [usage, model] = [billed(readUsage(row), row.cost), asName(row.model)];
    if (row.is_compaction) thread.sideCall({ loc }, "compaction", usage, model);
    totals.push({ model, usage, cost: usage.statedCostUsd });
    const reply = row.is_compaction ? undefined : takeReply(usage);
    if (reply) Object.assign(reply, { model: model ?? reply.model, usage });
    return reply ? REPEATED : MAPPED;
  });
  return byModel(totals);
}

function readThread(database: Database, session: SessionBuilder, thread: Thread, id: string, history: History): void {
  const query = { where: { session_id: id }, orderBy: ["id"] };
  const [stored] = [...database.rows("sessions", { where: { id } })];
  const row = stored?.value ?? {};
  session.account(thread.loc, stored ? MAPPED : MALFORMED);
  if (thread === session.main) {
    session.facts.title = asName(row.name) ?? asName(row.description);
    session.facts.cwd = asName(row.working_dir);
    session.facts.startedAt = fromIso(row.created_at, "utc");
    if (row.session_type === "sub_agent") thread.origin = "subagent";
    if (thread.origin === "subagent" && asName(row.parent_session_id))
      session.lacksParent({ en: "bring a database that has both", zh: "请提供同时包含两者的数据库" });
  }
  thread.model = asName(asObject(unwrapJson(row.model_config_json)).model_name);
  const messages = Array.from(database.rows("messages", query), ({ value, loc }) => ({
    loc,
    value: {
      id: value.message_id,
      role: value.role,
      created: value.created_timestamp,
      content: unwrapJson(value.content_json),
      metadata: unwrapJson(value.metadata_json),
    },
  }));
  readConversation(session, thread, messages, history);
  const calls = [...database.rows("usage_ledger", query)];
  const totals = calls.length > 0 ? readLedger(session, thread, calls) : accumulatedIn(row);
  thread.statement = { loc: thread.loc, totals, mayInherit: calls.length === 0 };
}

export function readStore(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  return withDatabase(file, function* (database) {
    const rows = sessionRows(database, {
      columns: ["id", "session_type", "parent_session_id"],
      orderBy: ["created_at"],
    });
    const byId = new Map(rows.map((row) => [row.value.id, row]));
    const parentOf = ({ value }: Row): Row | undefined =>
      value.session_type === "sub_agent" ? byId.get(value.parent_session_id) : undefined;
    const history = new History();
    for (const { session, root, nodes } of sessionTrees(context, rows, parentOf, ({ loc }) => loc)) {
      session.id = asName(root.value.id);
      for (const { stored, thread, children } of nodes) {
        readThread(database, session, thread, asName(stored.value.id) ?? "", history);
        for (const { thread: child } of children) thread.link({ loc: child.loc }, { child });
      }
      if (session.main.messages[0]?.inherited) session.facts.lifecycle = "forked";
      yield session;
    }
  });
}
