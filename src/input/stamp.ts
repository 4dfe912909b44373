// Training rows have no room for a mark of who wrote them, and no content can show that nobody has edited it. So an
// output is marked in its modification time, whose fraction of a second is a digest of its whole seconds and the file's
// size. Any later write removes the mark.
import { createHash } from "node:crypto";
import { statSync, utimesSync } from "node:fs";

/** Steps of 10 µs survive the rounding on the way to every system's call. */
const STEPS = 100_000;
const NANOSECONDS = 1_000_000_000n;

function stepFor(seconds: number, size: number): number {
  return createHash("sha256").update(`${seconds} ${size}`).digest().readUInt32LE() % STEPS;
}

/** It moves the time back, by less than a second. */
export function stamp(path: string): void {
  const { size, atime, mtimeMs } = statSync(path);
  const timeIn = (seconds: number): number => seconds + (stepFor(seconds, size) + 0.5) / STEPS;
  const seconds = Math.floor(mtimeMs / 1000);
  try {
    utimesSync(path, atime, timeIn(timeIn(seconds) * 1000 <= mtimeMs ? seconds : seconds - 1));
  } catch {
    // Some shares refuse this. The file then counts as a copy.
  }
}

export function isStamped(path: string): boolean {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!stats) return false;
  const step = Number(((stats.mtimeNs % NANOSECONDS) * BigInt(STEPS)) / NANOSECONDS);
  return step === stepFor(Number(stats.mtimeNs / NANOSECONDS), Number(stats.size));
}
