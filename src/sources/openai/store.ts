// The SQLite store of the OpenAI Agents SDK: a Responses item in each row.
import { getOrCreate, groupBy } from "../../base/collections.js";
import { asName, asObject, unwrapJson } from "../../base/json.js";
import { MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import { fromIso } from "../../builder/time.js";
import { byModel } from "../../builder/usage/totals.js";
import { type Database, type Row, withDatabase } from "../../input/database.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { COMPACTS, type Face, hasTable, RECORDS_ALL, type ReadContext } from "../contract.js";
import { readItems } from "../shared/openai-items.js";
import { readUsage } from "../shared/usage.js";

const MAIN = "main";

/** Every session, and those that only their messages still name. */
function sessionsOf(database: Database): Row[] {
  const firstRows = new Map<unknown, Row>();
  for (const table of ["agent_sessions", "agent_messages"])
    for (const row of database.rows(table, { columns: ["session_id"] }))
      getOrCreate(firstRows, row.value.session_id, () => row);
  return [...firstRows.values()];
}

/** The rows of each branch, oldest branch first. Only an `AdvancedSQLiteSession` has more than one. */
function branchesOf(database: Database, id: string): Map<string, Row[]> {
  const where = { session_id: id };
  const rows = [...database.rows("agent_messages", { where, orderBy: ["id"] })];
  const structure = [...database.rows("message_structure", { where, orderBy: ["sequence_number"] })];
  if (structure.length === 0) return new Map(rows.length > 0 ? [[MAIN, rows]] : []);
  const byId = new Map(rows.map((row) => [row.value.id, row]));
  const branches = new Map<string, Row[]>();
  for (const [branch, places] of groupBy(structure, ({ value }) => String(value.branch_id)))
    branches.set(
      branch,
      places.map(({ value, loc }) => byId.get(value.message_id) ?? { value: {}, loc }),
    );
  const placed = new Set(structure.map(({ value }) => value.message_id));
  const others = rows.filter(({ value }) => !placed.has(value.id));
  // A plain session wrote these into the same file, and no branch was sent them.
  return others.length > 0 ? branches.set("(no branch)", others) : branches;
}

function itemOf({ value, loc }: Row): InputRecord {
  const item = unwrapJson(value.message_data);
  if (item === undefined) return { value: item, loc, damage: "malformed" };
  return typeof item === "string" ? { value: undefined, loc, damage: "invalid-json" } : { value: item, loc };
}

const isEncrypted = ({ value }: InputRecord): boolean => asObject(value).__enc__ === 1;

/** The application chooses the turns whose usage it stores. */
function readTurnUsage(session: SessionBuilder, turns: readonly Row[]): void {
  const { main } = session;
  const [first] = turns;
  if (!first) return;
  session.read(turns, () => MAPPED);
  const totals = turns.map(({ value }) => ({
    usage: readUsage({
      ...value,
      input_tokens_details: unwrapJson(value.input_tokens_details),
      output_tokens_details: unwrapJson(value.output_tokens_details),
    }),
  }));
  main.statement = { loc: first.loc, totals: byModel(totals) };
  const requests = turns.reduce((total, { value }) => total + Number(value.requests), 0);
  main.lacksCalls = requests < main.messages.filter(({ author, inherited }) => author === "model" && !inherited).length;
}

/** A branch is a fork: a session of its own, which inherits the rows that it shares with an older one. */
function* readSession(database: Database, context: ReadContext, { value, loc }: Row): Generator<SessionBuilder, void> {
  const id = asName(value.session_id) ?? "";
  const owners = new Map<number | undefined, string>();
  for (const [branch, rows] of branchesOf(database, id)) {
    const session = context.session(loc);
    session.id = branch === MAIN ? id : `${id}/${branch}`;
    session.facts.startedAt = fromIso(rows.find((row) => !owners.has(row.loc.row))?.value.created_at, "utc");
    const items = rows.map(itemOf);
    const encrypted = items.find(isEncrypted);
    if (encrypted)
      session.lose("Message", encrypted.loc, {
        en: "its items are encrypted; save what `get_items()` returns",
        zh: "其条目已加密；请保存 `get_items()` 返回的内容",
      });
    readItems(session, items);
    for (const message of session.main.messages) {
      const owner = owners.get(message.loc.row);
      if (owner === undefined) continue;
      message.inherited = true;
      Object.assign(session.facts, { forkedFrom: owner, lifecycle: "forked" });
    }
    for (const row of rows) if (!owners.has(row.loc.row)) owners.set(row.loc.row, session.id);
    readTurnUsage(session, [...database.rows("turn_usage", { where: { session_id: id, branch_id: branch } })]);
    yield session;
  }
}

function readStore(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  return withDatabase(file, function* (database) {
    for (const row of sessionsOf(database)) yield* readSession(database, context, row);
  });
}

export const store: Face = {
  id: "store",
  title: { en: "a SQLite session store of the Agents SDK", zh: "Agents SDK 的 SQLite 会话数据库" },
  indexKeys: ["agent_messages"],
  signals: [
    {
      id: "messages",
      weight: 3,
      origin: "`agent_messages` with `session_id` and `message_data`, openai-agents 0.30",
      test: hasTable("agent_messages", "id", "session_id", "message_data"),
    },
    {
      id: "sessions",
      weight: 2,
      origin: "`agent_sessions` with `session_id` and its two times, openai-agents 0.30",
      test: hasTable("agent_sessions", "session_id", "created_at", "updated_at"),
    },
  ],
  capabilities: { ...RECORDS_ALL, plainResults: true, usagePerReply: false },
  grades: COMPACTS,
  read: readStore,
};
