// Whether a file's time can be trusted to show the next write. Two writes within one tick of the clock get the same time.
import { appendFileSync, statSync } from "node:fs";

const NS_PER_MS = 1_000_000n;
/** Linux's clock for files ticks at least this often. */
const LONGEST_TICK_MS = 10;

export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Waits for the clock to pass `mtimeNs`, and reads it from a file of our own at `probe`. */
export function nextWriteShows(mtimeNs: bigint, probe: string): boolean {
  // Windows need not set the time until the writer closes the file. A round time suggests a disk that keeps no finer one.
  if (process.platform === "win32" || mtimeNs % NS_PER_MS === 0n) return false;
  for (let waited = 0; waited <= LONGEST_TICK_MS; waited++) {
    appendFileSync(probe, ".");
    if (statSync(probe, { bigint: true }).mtimeNs > mtimeNs) return true;
    sleep(1);
  }
  return false;
}
