import { causeOf, InputError } from "../base/errors.js";
import { asCount, type JsonObject } from "../base/json.js";
import { cancelRemoval, removeAtExit } from "../base/leftovers.js";
import { prefixOf } from "./bytes.js";
import { Connection, STORE } from "./connection.js";
import type { InputFile } from "./file.js";
import type { InputRecord } from "./json-lines.js";
import { Scratch, ScratchError } from "./scratch.js";
import { type Query, quoted, ROW_ID, selectSql, type Table } from "./select.js";
import { isSqlite, snapshot } from "./snapshot.js";

/** Agents keep their logins in the same file as their sessions. */
const CREDENTIAL_TABLE = /credential|secret|password|oauth|^auth(_|$)|(^|_)accounts?(_|$)|^session_share$/i;

/** SQLite writes to our copy, and a full disk must not be reported as a damaged database. */
function throwIfSqliteIsFull(error: unknown): void {
  if (causeOf(error).includes("disk is full")) throw new ScratchError({ en: "the disk is full", zh: "磁盘已满" });
}

export interface Row extends InputRecord {
  readonly value: JsonObject;
}

/** A consistent, private copy of a SQLite file and its `-wal`. Readers get rows and no SQL, so none can read a login. */
export class Database {
  readonly #file: InputFile;
  readonly #scratch = new Scratch();
  readonly #connection = new Connection();
  readonly #close = (): void => this.close();
  readonly #tables = new Map<string, Table>();
  readonly #indexes = new Set<string>();
  readonly #prepared = new Set<string>();

  constructor(file: InputFile) {
    // A source that the user chose gets here with any file.
    if (!isSqlite(prefixOf(file, 32)))
      throw new InputError({ en: "it is not a SQLite database", zh: "不是 SQLite 数据库" });
    this.#file = file;
    // Before the copy is made, so that at an exit too it is closed first and removed second.
    removeAtExit(this.#close);
    let path: string | undefined;
    try {
      path = snapshot(file, this.#scratch);
      this.#connection.attach(path);
      this.#readSchema();
    } catch (error) {
      this.close();
      if (path === undefined) throw error;
      throwIfSqliteIsFull(error);
      throw new InputError({
        en: `the database is damaged (${causeOf(error)}). Copy it again, with its -wal file`,
        zh: `数据库已损坏（${causeOf(error)}）。请连同 -wal 文件一起重新复制`,
      });
    }
  }

  get tableNames(): string[] {
    return [...this.#tables.keys()];
  }

  columnsOf(table: string): string[] {
    return [...(this.#tables.get(table)?.columns.keys() ?? [])];
  }

  has(table: string, ...columns: readonly string[]): boolean {
    const found = this.#tables.get(table);
    return found !== undefined && columns.every((column) => found.columns.has(column));
  }

  hasIndex(name: string): boolean {
    return this.#indexes.has(name);
  }

  /** Streams rows. A table, or a column of `where`, that this version lacks gives none. */
  *rows(table: string, query: Query = {}): Generator<Row, void> {
    if (CREDENTIAL_TABLE.test(table)) throw new Error(`the table ${table} may hold credentials, and is never read`);
    const declared = this.#tables.get(table);
    const filters = Object.keys(query.where ?? {});
    if (!declared || !this.has(table, ...filters)) return;
    const texts = this.columnsOf(table).filter((name) => declared.columns.get(name));
    let position = 0;
    try {
      this.#index(table, filters);
      const rows = this.#connection.rows(selectSql(table, declared, query), Object.values(query.where ?? {}));
      for (const { [ROW_ID]: rowId, ...value } of rows) {
        for (const name of texts)
          if (value[name] instanceof Uint8Array) value[name] = new TextDecoder().decode(value[name]);
        position++;
        yield { value, loc: { file: this.#file.label, table, row: asCount(rowId) ?? position } };
      }
    } catch (error) {
      throwIfSqliteIsFull(error);
      throw new InputError({
        en: `the table ${table} is damaged (${causeOf(error)})`,
        zh: `表 ${table} 已损坏（${causeOf(error)}）`,
      });
    }
  }

  close(): void {
    cancelRemoval(this.#close);
    try {
      this.#connection.close();
    } finally {
      this.#scratch.remove();
    }
  }

  /** Without an index, reading a store one session at a time would scan the table for each. The copy is ours to change. */
  #index(table: string, columns: readonly string[]): void {
    const name = quoted(`trajkit ${table} ${columns.join()}`);
    if (columns.length === 0 || this.#prepared.has(name)) return;
    this.#prepared.add(name);
    const probe = `EXPLAIN QUERY PLAN SELECT * FROM ${quoted(table)} WHERE ${columns.map((column) => `${quoted(column)} = 0`).join(" AND ")}`;
    if (this.#all(probe).some(({ detail }) => String(detail).startsWith("SCAN"))) {
      this.#connection.exec(
        `CREATE INDEX IF NOT EXISTS ${STORE}.${name} ON ${quoted(table)} (${columns.map(quoted).join()})`,
      );
    }
  }

  #readSchema(): void {
    for (const { name, wr: withoutRowIds } of this.#all(
      `SELECT name, wr FROM pragma_table_list WHERE schema = '${STORE}' AND type = 'table' ORDER BY name`,
    )) {
      if (String(name).startsWith("sqlite_")) continue;
      const columns = this.#all(`PRAGMA ${STORE}.table_info(${quoted(String(name))})`);
      this.#tables.set(String(name), {
        columns: new Map(columns.map((column) => [String(column.name), /char|clob|text/i.test(String(column.type))])),
        hasRowIds: withoutRowIds === 0,
      });
    }
    for (const { name } of this.#all(`SELECT name FROM ${STORE}.sqlite_schema WHERE type = 'index'`))
      this.#indexes.add(String(name));
  }

  #all(sql: string): JsonObject[] {
    return [...this.#connection.rows(sql)];
  }
}

/** Runs a reader over a database, and removes the copy however the reading ends. */
export function* withDatabase<Item>(
  file: InputFile,
  read: (database: Database) => Iterable<Item>,
): Generator<Item, void> {
  const database = new Database(file);
  try {
    yield* read(database);
  } finally {
    database.close();
  }
}
