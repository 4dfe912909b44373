import { closeSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { causeOf, UsageError } from "../base/errors.js";
import { write } from "./console.js";

export interface Output {
  write(text: string): Promise<void> | void;
  /** Makes what was written appear. Without this call, nothing does. */
  commit(): void;
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** A file that exists at or under a PATH is an input. */
function refuseToOverwrite(path: string, inputs: readonly string[]): void {
  const target = realPath(path);
  const input = inputs.find(
    (candidate) => target !== undefined && `${target}${sep}`.startsWith(`${realPath(candidate)}${sep}`),
  );
  if (input !== undefined)
    throw new UsageError(`Will not overwrite ${path}, which is read as part of ${input}. Choose another output.`);
}

/** A file that appears whole or not at all. It is written under another name first. */
class AtomicFile implements Output {
  readonly #path: string;
  readonly #draft: string;
  #descriptor: number | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#draft = join(dirname(resolve(path)), `.${basename(path)}.${process.pid}.tmp`);
  }

  write(text: string): void {
    this.#attempt(() => writeFileSync(this.#open(), text));
  }

  commit(): void {
    this.#attempt(() => {
      closeSync(this.#open());
      renameSync(this.#draft, this.#path);
    });
  }

  #open(): number {
    if (this.#descriptor === undefined) {
      mkdirSync(dirname(this.#draft), { recursive: true });
      this.#descriptor = openSync(this.#draft, "w");
      process.on("exit", () => rmSync(this.#draft, { force: true }));
    }
    return this.#descriptor;
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      throw new UsageError(`Cannot write ${this.#path}: ${causeOf(error)}.`);
    }
  }
}

/** Standard output where there is no path. */
export function openOutput(path: string | undefined, inputs: readonly string[]): Output {
  if (path === undefined || path === "-") return { write, commit() {} };
  const existing = realPath(path) === undefined ? undefined : statSync(path);
  if (existing?.isDirectory()) throw new UsageError(`Cannot write ${path}: it is a folder. Name a file.`);
  // A device or a pipe must be written to, and never replaced.
  if (existing && !existing.isFile()) return { write: (text) => writeFileSync(path, text, { flag: "a" }), commit() {} };
  refuseToOverwrite(path, inputs);
  return new AtomicFile(path);
}
