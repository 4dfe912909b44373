// A private copy of a database. Opening the user's own, even to read, would create files beside it.
import { appendFileSync, chmodSync, constants, copyFileSync, statSync, writeFileSync } from "node:fs";
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { chunksOf, storedPrefix } from "./bytes.js";
import type { InputFile } from "./file.js";
import { type Scratch, throwIfFull } from "./scratch.js";

const SQLITE_MAGIC = "SQLite format 3\0";
const JOURNALS = ["-wal", "-journal"] as const;
const PAUSE_MS = 25;

export function isSqlite(start: Buffer): boolean {
  return start.toString("latin1", 0, SQLITE_MAGIC.length) === SQLITE_MAGIC;
}

function journalOf(database: InputFile, suffix: string): InputFile | undefined {
  const [, name, compression = ""] = /^(.*?)(\.gz|\.zstd?)?$/is.exec(database.baseName) ?? [];
  return database.neighbour(`${name}${suffix}${compression}`);
}

/** The files that SQLite keeps beside a database. */
export function journalsOf(database: InputFile): InputFile[] {
  return [...JOURNALS, "-shm"].flatMap((suffix) => journalOf(database, suffix) ?? []);
}

/** Whether recent rows would be in a `-wal` file that is not there. After a clean exit there are none. */
export function lacksItsWal(database: InputFile, start: Buffer): boolean {
  const WRITE_VERSION = 18;
  return start[WRITE_VERSION] === 2 && !journalOf(database, "-wal");
}

/** Changes whenever the file does. The header covers a write that falls within one tick of the file system's clock. */
function stateOf(file: InputFile | undefined): string {
  const stats = file && statSync(file.path, { bigint: true, throwIfNoEntry: false });
  return file && stats ? `${stats.size} ${stats.mtimeNs} ${storedPrefix(file.path, 100).toString("hex")}` : "";
}

function copy(file: InputFile, target: string): void {
  if (isSqlite(storedPrefix(file.path, 16))) {
    copyFileSync(file.path, target, constants.COPYFILE_FICLONE);
    chmodSync(target, 0o600);
    return;
  }
  writeFileSync(target, "");
  for (const chunk of chunksOf(file)) appendFileSync(target, chunk);
}

/** `onCopied` lets a test write to the database at the worst moment. */
export function snapshot(database: InputFile, scratch: Scratch, onCopied?: () => void): string {
  const state = (): string => [database, ...JOURNALS.map((suffix) => journalOf(database, suffix))].map(stateOf).join();
  for (let attempt = 1; attempt <= LIMITS.snapshotAttempts; attempt++) {
    const before = state();
    const path = scratch.newPath();
    try {
      copy(database, path);
      for (const suffix of JOURNALS) {
        const journal = journalOf(database, suffix);
        if (journal) copy(journal, path + suffix);
      }
      onCopied?.();
      if (state() === before) return path;
    } catch (error) {
      throwIfFull(error);
      // A journal that vanished during the copy also counts as a change, so the copy is retried.
      if (state() === before) throw error;
    }
    scratch.remove();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS * attempt);
  }
  throw new InputError(
    `the database changed during each of ${LIMITS.snapshotAttempts} attempts to copy it. Try again when the agent is idle`,
  );
}
