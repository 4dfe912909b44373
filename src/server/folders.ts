// The jobs' folders on disk. All servers of one user share their parent, so each also clears up after the others.
import { randomBytes } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError, WordedError } from "../base/errors.js";

export const KEPT = { hours: 48, jobs: 100, exports: 5 } as const;
export const REMOVAL = { recursive: true, force: true, maxRetries: 3 } as const;
export const PRIVATE = 0o700;

/** Windows has no user ids, and its temporary folder is the user's own. */
export function jobsFolder(temporary = tmpdir(), user = process.getuid?.()): string {
  const folder = join(realpathSync.native(temporary), `trajkit-jobs-${user ?? "user"}`);
  if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { recursive: true, mode: PRIVATE });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || (user !== undefined && stats.uid !== user))
    throw new UsageError({
      en: `${folder} is not a folder of your own. Remove it, or set TMPDIR to another folder.`,
      zh: `${folder} 不是属于你的文件夹。请删除它，或把 TMPDIR 设为其他文件夹。`,
    });
  chmodSync(folder, PRIVATE);
  return folder;
}

/** The parent is checked each time, since the system may clear its temporary folder while the server runs. */
export function newJobFolder(): { id: string; folder: string } {
  const id = randomBytes(16).toString("hex");
  try {
    const folder = join(jobsFolder(), id);
    mkdirSync(folder, { mode: PRIVATE });
    return { id, folder };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new WordedError({
      en: "the jobs' folder is no longer your own. Start trajkit again",
      zh: "存放任务的文件夹已不属于你，请重新启动 trajkit",
    });
  }
}

/** The ids of the folders that are too old, or too many. A folder's age counts from its job's latest run. */
export function expiredIn(parent: string): string[] {
  const oldest = Date.now() - KEPT.hours * 3_600_000;
  return readdirSync(parent)
    .map((id) => ({ id, changed: lstatSync(join(parent, id), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed)
    .filter(({ changed }, index) => changed < oldest || index >= KEPT.jobs)
    .map(({ id }) => id);
}

export function removeFolder(folder: string): Promise<void> {
  return rm(folder, REMOVAL);
}
