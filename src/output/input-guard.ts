// Keeps an output from replacing a file that the run reads.
import { type BigIntStats, fstatSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { UsageError } from "../base/errors.js";

/** SQLite keeps a part of a database in these. */
const DATABASE_PARTS = ["-wal", "-shm", "-journal"];

export function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Equal for one file, under any name or link. Some file systems have no numbers for their files. */
function identityOf({ dev, ino }: BigIntStats): string | undefined {
  return ino === 0n ? undefined : `${dev}:${ino}`;
}

export class InputGuard {
  /** The name that the user knows, by real path and by identity. */
  readonly #inputs = new Map<string | undefined, string>();

  constructor(paths: readonly string[]) {
    for (const path of paths) this.add(path);
  }

  /** A folder stands for every file under it, and `-` for the file that standard input may come from. */
  add(path: string, name = path): void {
    if (path === "-") {
      this.#inputs.set(identityOf(fstatSync(0, { bigint: true })), "standard input");
      return;
    }
    const real = realPath(path);
    if (real === undefined || this.#inputs.has(real)) return;
    for (const suffix of ["", ...DATABASE_PARTS]) this.#inputs.set(real + suffix, name);
    this.#inputs.set(identityOf(statSync(real, { bigint: true })), name);
  }

  refuseToOverwrite(path: string): void {
    const real = realPath(path);
    if (real === undefined) return;
    const above = real.split(sep).map((_, depth, names) => names.slice(0, depth + 1).join(sep));
    const keys = [identityOf(statSync(real, { bigint: true })), ...above, above[0] + sep];
    const key = keys.find((each) => each !== undefined && this.#inputs.has(each));
    if (key === undefined) return;
    const input = this.#inputs.get(key);
    throw new UsageError(`Will not overwrite ${path}, which is read as part of ${input}. Choose another output.`);
  }
}
