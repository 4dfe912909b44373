// Terminating a worker during a SQLite call aborts the whole process, so termination waits for all calls to return.
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const KEY = "trajkit native calls";
const [RUNNING, PAUSES] = [0, 1];

/** A worker that died inside a call never reports its end. */
const LONGEST_WAIT_MS = 10_000;

const inherited = getEnvironmentData(KEY);
const counts = inherited instanceof Int32Array ? inherited : new Int32Array(new SharedArrayBuffer(8));

function count(which: number, change: number): void {
  Atomics.add(counts, which, change);
  Atomics.notify(counts, which);
}

function waitForZero(which: number): void {
  for (let seen = Atomics.load(counts, which); seen > 0; seen = Atomics.load(counts, which))
    if (Atomics.wait(counts, which, seen, LONGEST_WAIT_MS) === "timed-out") return;
}

function pauseCalls(): void {
  count(PAUSES, 1);
  waitForZero(RUNNING);
}

export function callNative<Result>(call: () => Result): Result {
  if (counts !== inherited) return call();
  for (count(RUNNING, 1); Atomics.load(counts, PAUSES) > 0; count(RUNNING, 1)) {
    count(RUNNING, -1);
    waitForZero(PAUSES);
  }
  try {
    return call();
  } finally {
    count(RUNNING, -1);
  }
}

/** Call it before the first worker starts. It also guards process exit, which terminates workers too. */
export function watchNativeCalls(): void {
  if (getEnvironmentData(KEY)) return;
  setEnvironmentData(KEY, counts);
  process.on("exit", pauseCalls);
}

export async function outsideNativeCalls(endWorkers: () => Promise<unknown>): Promise<void> {
  pauseCalls();
  try {
    await endWorkers();
  } finally {
    count(PAUSES, -1);
  }
}
