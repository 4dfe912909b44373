import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, readSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MIB } from "../../src/base/limits.js";
import { Connection, STORE } from "../../src/input/connection.js";
import { InputFile } from "../../src/input/file.js";
import { Scratch } from "../../src/input/scratch.js";
import { snapshot } from "../../src/input/snapshot.js";
import { DiskTree } from "../../src/input/tree.js";
import { folderWith, ROOT, sample } from "../support.js";
import { HABITS } from "./habits.mjs";
import { trial } from "./trial.js";

const storeIn = (folder: string) => InputFile.in(new DiskTree(folder), "a.db");
const sampleStore = () => storeIn(folderWith({ "a.db": readFileSync(sample("kilo/recipes.db")) }));

function withCopy(file: InputFile, use, onStep?) {
  const scratch = new Scratch();
  try {
    return use(snapshot(file, scratch, onStep));
  } finally {
    scratch.remove();
  }
}

trial("snapshotAttempts", "a database", (attempts) => {
  const file = sampleStore();
  let made = 0;
  const change = (step) => step === "the journals" && ++made < attempts && truncateSync(file.path, MIB + made);
  try {
    return { accepted: withCopy(file, existsSync, change), text: "" };
  } catch (error) {
    return { accepted: false, text: error.message };
  }
});

test("the bytes that SQLite locks in a store over 1 GiB are not read, and their neighbours are", () => {
  const file = sampleStore();
  const [around, at] = [Buffer.alloc(514, 1), 1024 * MIB - 1];
  const original = openSync(file.path, "r+");
  writeSync(original, around, 0, around.length, at);
  closeSync(original);
  withCopy(file, (path) => {
    const copy = openSync(path, "r");
    readSync(copy, around, 0, around.length, at);
    closeSync(copy);
  });
  expect([...around]).toEqual([1, ...Array(512).fill(0), 1]);
});

const READS = 10;

function examine(path: string) {
  const connection = new Connection();
  try {
    connection.attach(path);
    const [{ integrity_check: integrity }] = connection.rows(`PRAGMA ${STORE}.integrity_check`);
    const [totals] = connection.rows(`SELECT writes, writes - (SELECT count(*) FROM events) AS lostEvents,
      edits - (SELECT sum(edits) FROM notes) AS lostEdits FROM totals`);
    return { integrity, ...totals };
  } finally {
    connection.close();
  }
}

test.each(Object.keys(HABITS))(
  "a store of 60 MB that is written 20 times a second is read whole: %s",
  async (habit) => {
    const folder = folderWith();
    const script = join(ROOT, "test/limits/busy-writer.mjs");
    const agent = spawn(process.execPath, [script, join(folder, "a.db"), habit, "60", "20"], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    onTestFinished(() => void agent.kill());
    const exited = once(agent, "exit");
    await Promise.race([once(agent.stdout, "data"), exited]);

    const copies = Array.from({ length: READS }, () => withCopy(storeIn(folder), examine));
    agent.stdin.end();
    expect(await exited, "no write of the agent failed").toEqual([0, null]);
    for (const copy of copies) expect(copy).toMatchObject({ integrity: "ok", lostEvents: 0, lostEdits: 0 });
    const writes = copies.map((copy) => copy.writes);
    expect(writes).toEqual(writes.toSorted((a, b) => a - b));
    expect(writes.at(-1)).toBeGreaterThan(writes[0]);
  },
);
