import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode, UsageError, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { cancelRemoval, removeAtExit } from "../base/leftovers.js";

let parentFolder: string | undefined;

export function keepScratchIn(folder: string): void {
  parentFolder = folder;
}

/** It ends the run, because rejecting the input would blame a file that is not at fault. */
export class ScratchError extends UsageError {
  constructor(cause: Wording) {
    const variable = process.platform === "win32" ? "TEMP" : "TMPDIR";
    super({
      en: `Cannot write to the temporary folder: ${cause.en}. Set ${variable} to a folder that has room.`,
      zh: `无法写入临时文件夹：${cause.zh}。请把 ${variable} 设为有空间的文件夹。`,
    });
  }
}

/** Call it with an error from copying an input to a scratch path. */
export function throwIfFull(error: unknown): void {
  if (error instanceof ScratchError) throw error;
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(error) ?? "")) throw new ScratchError(wordedCause(error));
}

function makeFolder(): string {
  try {
    return mkdtempSync(join(parentFolder ?? tmpdir(), "trajkit-"));
  } catch (error) {
    throw new ScratchError(wordedCause(error));
  }
}

/** A private temporary folder, made on first use, and removed at the latest when the process exits. */
export class Scratch {
  #folder: string | undefined;
  #count = 0;
  readonly #remove = (): void => this.remove();

  /** An unused path in the folder. */
  newPath(): string {
    if (this.#folder === undefined) {
      removeAtExit(this.#remove);
      this.#folder = makeFolder();
    }
    return join(this.#folder, String(this.#count++));
  }

  remove(): void {
    try {
      if (this.#folder !== undefined) rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A virus scanner may hold a file open. That is no fault of the input, and the exit tries again.
      return;
    }
    this.#folder = undefined;
    cancelRemoval(this.#remove);
  }
}
