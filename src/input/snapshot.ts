// A private copy of a database. Opening the user's own, even to read, would create files beside it or lock its agent out.
//
// The main file is copied first and its journals second, and SQLite recovers the copy as it would after a crash.
// - While a `-wal` keeps its header, it only grows, and every page that a checkpoint writes to the main file is in it.
//   So the agent may write throughout: the `-wal` overrides whatever changed under the copy.
// - With no such `-wal`, the main file must stay unchanged for one round of the copy, which fits between two
//   writes. Its time shows that where it can be trusted, and elsewhere a further round that finds no difference.
import { appendFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { errorCode, InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { chunksOf, storedPrefix } from "./bytes.js";
import type { InputFile } from "./file.js";
import { nextWriteShows, sleep } from "./file-clock.js";
import { currentFrames, isPlainWal, type Journal, journalOf, journalsInUse } from "./journals.js";
import { Mirror } from "./mirror.js";
import { type Scratch, throwIfFull } from "./scratch.js";

const SQLITE_MAGIC = "SQLite format 3\0";
const HEADER_SIZE = 100;
/** Short, so that an attempt starts early in the gap between two writes. */
const PAUSE_MS = 2;

/** What a journal gives when it is deleted under the copy. The last two are from Windows. */
const VANISHING = ["ENOENT", "EPERM", "EBUSY"];

export function isSqlite(start: Buffer): boolean {
  return start.toString("latin1", 0, SQLITE_MAGIC.length) === SQLITE_MAGIC;
}

/** The files that SQLite keeps beside a database. */
export function journalsOf(database: InputFile): InputFile[] {
  return (["-wal", "-journal", "-shm"] as const).flatMap((suffix) => journalOf(database, suffix) ?? []);
}

/** Whether recent rows would be in a `-wal` file that is not there. After a clean exit there are none. */
export function lacksItsWal(database: InputFile, start: Buffer): boolean {
  const WRITE_VERSION = 18;
  return start[WRITE_VERSION] === 2 && !journalOf(database, "-wal");
}

interface State {
  readonly journals: readonly Journal[];
  /** Whether the `-wal` covers changes to the main file. */
  readonly isCovered: boolean;
  readonly mtimeNs: bigint;
  /** A copy is good only if this is the same before and after it. */
  readonly mark: string;
}

function stateOf(database: InputFile): State {
  const { ino, size, mtimeNs } = statSync(database.path, { bigint: true });
  const header = storedPrefix(database.path, HEADER_SIZE);
  const journals = journalsInUse(database);
  const isCovered = isSqlite(header) && journals.some(isPlainWal);
  const main = isCovered ? [ino] : [ino, size, mtimeNs, header.toString("hex")];
  const mark = [...main, ...journals.map((journal) => journal.header.toString("hex"))].join();
  return { journals, isCovered, mtimeNs, mark };
}

function save(chunks: Iterable<Buffer>, target: string): void {
  writeFileSync(target, "", { mode: 0o600 });
  for (const chunk of chunks) appendFileSync(target, chunk);
}

/** Lets a test write to the database at the worst moments. */
export type OnStep = (step: "part of the file" | "the file" | "the journals") => void;

/** Whether it made a consistent copy. */
function attempt(database: InputFile, mirror: Mirror, onStep?: OnStep): boolean {
  const { journals, isCovered, mtimeNs, mark } = stateOf(database);
  const isCurrent = (step: Parameters<OnStep>[0] = "part of the file"): boolean => {
    onStep?.(step);
    return stateOf(database).mark === mark;
  };
  const isOneRoundEnough = isCovered || nextWriteShows(mtimeNs, `${mirror.target}-clock`);
  // A write may have begun during the wait for the clock.
  if (!isCurrent()) return false;
  if (!isSqlite(storedPrefix(database.path, SQLITE_MAGIC.length))) save(chunksOf(database), mirror.target);
  else if (!(isOneRoundEnough ? mirror.refresh(isCurrent) : mirror.settle(isCurrent))) return false;
  if (!isCurrent("the file")) return false;
  for (const suffix of ["-wal", "-journal"]) rmSync(mirror.target + suffix, { force: true });
  for (const journal of journals)
    save(isPlainWal(journal) ? currentFrames(journal) : chunksOf(journal.file), mirror.target + journal.suffix);
  return isCurrent("the journals");
}

/** The path of a copy that holds a state that the database really had. */
export function snapshot(database: InputFile, scratch: Scratch, onStep?: OnStep): string {
  const path = scratch.newPath();
  const mirror = new Mirror(database.path, path);
  let failures = 0;
  for (let count = 0; count < LIMITS.snapshotAttempts; count++) {
    try {
      if (attempt(database, mirror, onStep)) return path;
    } catch (error) {
      throwIfFull(error);
      // One that comes every time is no sign of a write.
      if (!VANISHING.includes(errorCode(error) ?? "") || ++failures === LIMITS.snapshotAttempts) throw error;
    }
    sleep(PAUSE_MS);
  }
  throw new InputError({
    en: `the database changed during each of ${LIMITS.snapshotAttempts} attempts to copy it. Try again when the agent is idle`,
    zh: `尝试复制了 ${LIMITS.snapshotAttempts} 次，每次数据库都在变化。请等智能体空闲时再试`,
  });
}
