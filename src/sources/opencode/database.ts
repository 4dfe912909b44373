// The SQLite store. Only the list of sessions is held; each one's rows are fetched when its turn comes.
import { getOrCreate, groupBy } from "../../base/collections.js";
import { asName, asObject, asString, isObject, tryJson, unwrapJson } from "../../base/json.js";
import { MALFORMED, MAPPED, REPEATED } from "../../builder/fate.js";
import { History } from "../../builder/history.js";
import type { SessionBuilder } from "../../builder/session.js";
import { type Database, type Row, withDatabase } from "../../input/database.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Face, ReadContext } from "../contract.js";
import { prefixed } from "../shared/usage.js";
import { readSession } from "./session.js";
import { type Dialect, identityOf, type RawMessage, type StoredSession } from "./stored.js";

const GENERATIONS = [
  { sessions: "session_v2", messages: "session_message", orderBy: ["seq"] },
  { sessions: "session", messages: "message", orderBy: ["sequence", "time_created", "id"] },
] as const;

const SESSION_COLUMNS = [
  "id",
  "parent_id",
  "fork_session_id",
  "task_type",
  "directory",
  "title",
  "version",
  "revert",
  "cost",
  ...["input", "output", "reasoning", "cache_read", "cache_write"].map((count) => `tokens_${count}`),
  "time_created",
  "time_updated",
];

interface SessionRow extends Row {
  readonly id: string;
  readonly generation: (typeof GENERATIONS)[number];
  /** Its messages are there and its own row is not. */
  readonly rowless?: boolean;
  /** Its row of generation 1, in a store that was upgraded. */
  superseded?: Row;
}

export function dataOf({ value: row, loc }: Row): InputRecord {
  const value = tryJson(asString(row.data) ?? "");
  return isObject(value) ? { value, loc } : { value: undefined, loc, damage: "invalid-json" };
}

function messageOf(row: Row): RawMessage {
  const record = dataOf(row);
  const { type, id } = row.value;
  const value = type === undefined || record.damage ? record.value : { ...asObject(record.value), type };
  return { ...record, value, id: asName(id), parts: [] };
}

function listSessions(database: Database): Map<string, SessionRow> {
  const listed = new Map<string, SessionRow>();
  for (const generation of GENERATIONS) {
    for (const row of database.rows(generation.sessions, { columns: SESSION_COLUMNS, orderBy: ["time_created"] })) {
      const id = asName(row.value.id) ?? "";
      const newer = listed.get(id);
      if (newer) newer.superseded = row;
      else listed.set(id, { ...row, id, generation });
    }
  }
  for (const generation of GENERATIONS) {
    for (const { value, loc } of database.rows(generation.messages, { columns: ["session_id"] })) {
      const id = asName(value.session_id) ?? "";
      if (!listed.has(id)) listed.set(id, { value: {}, loc, id, generation, rowless: true });
    }
  }
  return listed;
}

class Store {
  readonly #listed: ReadonlyMap<string, SessionRow>;
  readonly #unread: Set<SessionRow>;
  readonly #children: ReadonlyMap<string | undefined, SessionRow[]>;

  constructor(
    readonly database: Database,
    readonly dialect: Dialect,
  ) {
    this.#listed = listSessions(database);
    this.#unread = new Set(this.#listed.values());
    this.#children = groupBy(this.#unread, (listed) => this.#parentOf(listed));
  }

  *read(context: ReadContext): Generator<SessionBuilder, void> {
    const roots = [...this.#unread].filter((listed) => !this.#listed.has(this.#parentOf(listed) ?? "\0"));
    // A fork opens with the same message as its origin.
    const lineages = groupBy(roots, (root) => this.#openingOf(root) ?? root);
    for (const lineage of lineages.values()) {
      const history = lineage.length > 1 ? new History() : undefined;
      for (const root of lineage) yield readSession(this.#take(root), context, { dialect: this.dialect, history });
    }
    // Only sessions whose parents form a loop are left.
    for (const listed of this.#unread) yield readSession(this.#take(listed), context, { dialect: this.dialect });
  }

  #parentOf({ value }: SessionRow): string | undefined {
    return this.dialect.isSubagent?.(value) === false ? undefined : asName(value.parent_id);
  }

  #messages({ id, generation: { messages, orderBy } }: SessionRow, limit?: number): RawMessage[] {
    return Array.from(this.database.rows(messages, { where: { session_id: id }, orderBy, limit }), messageOf);
  }

  #openingOf(listed: SessionRow): string | undefined {
    return identityOf(this.#messages(listed, 1)[0]?.value);
  }

  #take(listed: SessionRow): StoredSession {
    this.#unread.delete(listed);
    const { database, dialect } = this;
    const { id, loc, value: row } = listed;
    const { directory, title, version } = row;
    return {
      id: asName(id),
      loc,
      info: {
        directory,
        title,
        version,
        parentID: this.#parentOf(listed),
        revert: unwrapJson(row.revert),
        time: { created: row.time_created },
        tokens: prefixed(row, "tokens_"),
        cost: row.cost,
      },
      forkedFrom: asName(row.task_type === "fork" ? row.parent_id : row.fork_session_id),
      children: () =>
        (this.#children.get(id) ?? []).filter((child) => this.#unread.has(child)).map((child) => this.#take(child)),
      entries: (session, thread) => {
        if (listed.rowless)
          session.lose("Session", loc, {
            en: "the session's own row is not in the database",
            zh: "数据库中没有该会话自己的那一行",
          });
        else session.account(loc, MAPPED);
        this.#accountSuperseded(listed, session);
        const entries =
          listed.generation.messages === "message" ? this.#withParts(listed, session) : this.#messages(listed);
        return dialect.translate?.(entries, { database, id, row, session, thread }) ?? entries;
      },
    };
  }

  #withParts(listed: SessionRow, session: SessionBuilder): RawMessage[] {
    const orderBy = this.dialect.partOrder ?? ["id"];
    const parts = new Map<string | undefined, InputRecord[]>();
    for (const row of this.database.rows("part", { where: { session_id: listed.id }, orderBy }))
      getOrCreate(parts, asName(row.value.message_id), () => []).push(dataOf(row));
    const entries = this.#messages(listed).map((message) => {
      const own = parts.get(message.id) ?? [];
      parts.delete(message.id);
      return { ...message, parts: own };
    });
    for (const orphans of parts.values()) session.read(orphans, () => MALFORMED);
    return entries;
  }

  #accountSuperseded({ id, value, superseded }: SessionRow, session: SessionBuilder): void {
    if (!superseded) return;
    session.account(superseded.loc, REPEATED);
    for (const table of ["message", "part"])
      session.read(this.database.rows(table, { where: { session_id: id }, columns: ["id"] }), () => REPEATED);
    if (Number(superseded.value.time_updated) > Number(value.time_updated))
      session.lose("Message", superseded.loc, {
        en: "version 1 changed the session after the upgrade; those changes are not read",
        zh: "升级之后，版本 1 又改动过这个会话；这些改动没有读取",
      });
  }
}

export function databaseReader(dialect: Dialect): Face["read"] {
  return (file, context) => withDatabase(file, (database) => new Store(database, dialect).read(context));
}
