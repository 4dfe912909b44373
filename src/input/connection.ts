// A connection that lets go of its file when it is closed, as Windows demands before the file can be deleted.
// The binding cannot finalize a statement, and SQLite keeps the main file open until the last one is collected.
// So the main database is an empty one in memory, and the file is attached to it: detaching closes a file at once.

import type { DatabaseSyncInstance, DatabaseSyncOptions, StatementSyncInstance } from "@photostructure/sqlite";
import { load } from "../base/load.js";
import { storedPrefix } from "./bytes.js";
import { callNative } from "./native-calls.js";

/** The file's schema name. Its tables are also found without it. */
export const STORE = "store";

const TEXT_ENCODING_AT = 59;
const TEXT_ENCODINGS: Readonly<Record<number, string>> = { 2: "UTF-16le", 3: "UTF-16be" };

type Values = Record<string, unknown>;

function open(path: string, options: DatabaseSyncOptions = {}): DatabaseSyncInstance {
  const { DatabaseSync } = callNative(() => load<typeof import("@photostructure/sqlite")>("@photostructure/sqlite"));
  return callNative(() => new DatabaseSync(path, options));
}

/** A view or trigger that names `main` would stop the file from being attached. `exec` leaves no statement behind. */
function dropViewsAndTriggers(path: string): void {
  const direct = open(path, { defensive: false });
  try {
    // The schema is read first, because `writable_schema` would pass over a file that is cut off.
    const sql = `PRAGMA trusted_schema = OFF; PRAGMA synchronous = OFF; SELECT count(*) FROM sqlite_schema;
      PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE type IN ('view', 'trigger')`;
    callNative(() => direct.exec(sql));
  } finally {
    callNative(() => direct.close());
  }
}

export class Connection {
  readonly #native = open(":memory:");
  /** An iterator does not keep its statement from being collected. */
  readonly #running = new Map<Iterator<Values>, StatementSyncInstance>();
  #isAttached = false;

  /** It changes the file, which must be a copy. */
  attach(path: string): void {
    dropViewsAndTriggers(path);
    // Both databases must have one encoding. The close above has moved the `-wal` into the file, so its header is current.
    const encoding = TEXT_ENCODINGS[storedPrefix(path, 100)[TEXT_ENCODING_AT] ?? 0] ?? "UTF-8";
    this.exec(`PRAGMA trusted_schema = OFF; PRAGMA encoding = '${encoding}'`);
    this.exec(`ATTACH '${path.replaceAll("'", "''")}' AS ${STORE}`);
    this.#isAttached = true;
    this.exec(`PRAGMA ${STORE}.synchronous = OFF`);
  }

  exec(sql: string): void {
    callNative(() => this.#native.exec(sql));
  }

  *rows(sql: string, parameters: readonly (string | number)[] = []): Generator<Values, void> {
    const statement = callNative(() => this.#native.prepare(sql));
    const rows: Iterator<Values> = callNative(() => statement.iterate(...parameters));
    this.#running.set(rows, statement);
    const next = (): IteratorResult<Values> => rows.next();
    try {
      for (let row = callNative(next); !row.done; row = callNative(next)) yield row.value;
    } finally {
      this.#stop(rows);
    }
  }

  close(): void {
    if (!callNative(() => this.#native.isOpen)) return;
    try {
      // A query that a reader has left half read would keep the file attached.
      for (const rows of this.#running.keys()) this.#stop(rows);
      if (this.#isAttached) this.exec(`DETACH ${STORE}`);
    } finally {
      callNative(() => this.#native.close());
    }
  }

  #stop(rows: Iterator<Values>): void {
    if (!this.#running.has(rows)) return;
    callNative(() => rows.return?.());
    this.#running.delete(rows);
  }
}
