// Plays an agent that keeps writing to its store: node busy-writer.mjs PATH HABIT MIB WRITES_PER_SECOND
// Each transaction changes three tables, in pages all over the file, and keeps them in step with one another.
import { randomInt, randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { DatabaseSync } from "@photostructure/sqlite";
import { HABITS } from "./habits.mjs";

const ROW_BYTES = 4000;

const [path, habit, mib, perSecond] = process.argv.slice(2);
const { mode, rows = 4, cache = 2000, sync = "NORMAL", after = "", closes, undoes } = HABITS[habit];
const notes = Math.ceil((mib * 2 ** 20) / 4096);

// There is no busy timeout, so a lock that a reader took would end this process.
function open() {
  const database = new DatabaseSync(path);
  database.exec(`PRAGMA journal_mode = ${mode}; PRAGMA synchronous = ${sync}; PRAGMA cache_size = ${cache}`);
  return database;
}

let database = open();
database.exec(`BEGIN;
  CREATE TABLE totals (writes, edits); INSERT INTO totals VALUES (0, 0);
  CREATE TABLE notes (id INTEGER PRIMARY KEY, edits, body);
  CREATE TABLE events (id TEXT PRIMARY KEY, body);
  WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < ${notes})
    INSERT INTO notes SELECT id, 0, randomblob(${ROW_BYTES}) FROM ids;
  COMMIT`);
console.log("ready");

// It stops when its standard input ends.
process.stdin.on("end", () => process.exit()).resume();
for (let turn = 0, due = performance.now(); ; turn++) {
  const edit = () =>
    `UPDATE notes SET edits = edits + 1, body = randomblob(${ROW_BYTES}) WHERE id = ${1 + randomInt(notes)};`;
  database.exec(`BEGIN; ${Array.from({ length: rows }, edit).join("")}
    INSERT INTO events VALUES ('${randomUUID()}', randomblob(500));
    UPDATE totals SET writes = writes + 1, edits = edits + ${rows};
    ${undoes && turn % 2 ? "ROLLBACK" : "COMMIT"}; ${after}`);
  if (closes) database.close();
  due = Math.max(due + 1000 / perSecond, performance.now());
  await setTimeout(due - performance.now());
  if (closes) database = open();
}
