// Lets one run at a time read and replace a file. The lock is a file beside it that names its process.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, UsageError, wordedCause } from "../base/errors.js";
import { asObject, tryJson } from "../base/json.js";
import { cancelRemoval, removeAtExit } from "../base/leftovers.js";
import { pathKey } from "../input/within.js";

const LOCK_FORMAT = "trajkit-lock";
const TRY_EVERY_MS = 50;
const WAIT_MS = 120_000;

/** Whether its process was killed on this machine. Of one on another, nothing can be known. */
function isAbandoned(lock: string): boolean {
  try {
    const { format, host, pid } = asObject(tryJson(readFileSync(lock, "utf8")));
    if (format === LOCK_FORMAT && host === hostname() && typeof pid === "number") process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

function tryToTake(lock: string, path: string): boolean {
  try {
    mkdirSync(dirname(lock), { recursive: true });
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    writeFileSync(lock, JSON.stringify({ format: LOCK_FORMAT, host: hostname(), pid: process.pid }), { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST" && (error as NodeJS.ErrnoException).syscall === "open") return false;
    const { en, zh } = wordedCause(error);
    throw new UsageError({ en: `Cannot write ${path}: ${en}.`, zh: `无法写入 ${path}：${zh}。` });
  }
}

/** Waits for its turn. The function that it returns gives the lock up, as the end of the process does too. */
export async function lockFile(path: string, waitMs = WAIT_MS): Promise<() => void> {
  const lock = `${pathKey(path)}.lock`;
  let isHeld = false;
  const release = (): void => {
    if (isHeld) rmSync(lock, { force: true });
    isHeld = false;
    cancelRemoval(release);
  };
  const end = performance.now() + waitMs;
  for (; !tryToTake(lock, path); await setTimeout(TRY_EVERY_MS)) {
    if (performance.now() > end)
      throw new UsageError({
        en: `Another run is using ${path}. Try again once it has ended. If none is running, delete ${lock}.`,
        zh: `另一次运行正在使用 ${path}，请等它结束后重试。如果没有其他运行，请删除 ${lock}。`,
      });
  }
  isHeld = true;
  removeAtExit(release);
  return release;
}
