// OpenCode's SQLite store, with the columns and indexes that its readers use.
import { statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { AgentSimulator, type Call, MODEL, PROJECT, type Reply, START } from "./coding.js";
import { emptyTotals, type Load } from "./load.js";

const TIMES = "time_created INTEGER, time_updated INTEGER";
const SCHEMA = `
  CREATE TABLE project (id TEXT PRIMARY KEY, worktree TEXT, ${TIMES});
  CREATE TABLE session (
    id TEXT PRIMARY KEY, project_id TEXT, parent_id TEXT, directory TEXT, title TEXT, version TEXT, ${TIMES});
  CREATE TABLE message (id TEXT PRIMARY KEY, session_id TEXT, data TEXT, ${TIMES});
  CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, data TEXT, ${TIMES});
  CREATE INDEX message_session ON message (session_id, time_created, id);
  CREATE INDEX part_message ON part (message_id, id);
  CREATE INDEX part_session ON part (session_id);`;

class Store {
  readonly totals = emptyTotals();
  readonly #simulator = new AgentSimulator(this.totals);
  readonly #database: InstanceType<typeof DatabaseSync>;
  readonly #projectId: string;
  #time = START;

  constructor(path: string) {
    this.#database = new DatabaseSync(path);
    this.#database.exec(`PRAGMA synchronous = OFF; ${SCHEMA} BEGIN;`);
    this.#projectId = this.#insert("project", "prj", [PROJECT]);
  }

  get bytes(): number {
    const query = "SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size";
    return Number(this.#database.prepare(query).get()?.bytes);
  }

  addSession(limit: number): void {
    const end = Math.min(this.bytes + this.#simulator.sessionBytes(), limit);
    const title = `Change ${this.#simulator.text.name()}`;
    const session = this.#insert("session", "ses", [this.#projectId, null, PROJECT, title, "1.19.5"]);
    this.totals.sessions++;
    do {
      const { prompt, replies } = this.#simulator.turn();
      const info = { role: "user", time: { created: this.#time }, agent: "build" };
      const parentID = this.#addMessage(session, info, [{ type: "text", text: prompt }]);
      for (const reply of replies) this.#addReply(session, parentID, reply);
    } while (this.bytes < end);
  }

  close(): void {
    this.#database.exec("COMMIT");
    this.#database.close();
  }

  #addReply(session: string, parentID: string, { thinking, text, calls, usage }: Reply): void {
    const cache = { read: usage.cacheRead, write: usage.cacheWrite };
    const tokens = { input: usage.input, output: usage.output, reasoning: 0, cache };
    const finish = calls.length ? "tool-calls" : "stop";
    const time = { created: this.#time, completed: this.#time + 900 };
    const info = { role: "assistant", time, parentID, modelID: MODEL, providerID: "anthropic", tokens, finish };
    this.#addMessage(session, info, [
      { type: "step-start" },
      ...(thinking
        ? [{ type: "reasoning", text: thinking.text, metadata: { anthropic: { signature: thinking.signature } } }]
        : []),
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map((call) => this.#toolPart(call)),
      { type: "step-finish", reason: finish, tokens },
    ]);
  }

  #toolPart({ id, name, input, output, failed, details }: Call): object {
    const outcome = failed ? { status: "error", error: output } : { status: "completed", output, metadata: details };
    const time = { start: this.#time, end: this.#time + 400 };
    return { type: "tool", callID: id, tool: name.toLowerCase(), state: { ...outcome, input, time } };
  }

  #addMessage(session: string, info: object, parts: object[]): string {
    const message = this.#insert("message", "msg", [session, JSON.stringify(info)]);
    for (const part of parts) this.#insert("part", "prt", [message, session, JSON.stringify(part)]);
    this.totals.records += 1 + parts.length;
    return message;
  }

  /** Gives the new row's id. Ids rise with time, as OpenCode's do. */
  #insert(table: string, prefix: string, columns: (string | null)[]): string {
    this.#time += 1000;
    const id = `${prefix}_${this.#time.toString(16)}${this.#simulator.random.token(14)}`;
    const values = [id, ...columns, this.#time, this.#time];
    this.#database.prepare(`INSERT INTO ${table} VALUES (${values.map(() => "?")})`).run(...values);
    return id;
  }
}

export function writeStore(folder: string, bytes: number): Load {
  const path = join(folder, "opencode.db");
  const store = new Store(path);
  while (store.bytes < bytes) store.addSession(bytes);
  store.close();
  return { path, bytes: statSync(path).size, totals: store.totals };
}
