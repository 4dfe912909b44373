import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const open = new Set<Scratch>();

let parentFolder: string | undefined;

export function keepScratchIn(folder: string): void {
  parentFolder = folder;
}

function removeAll(): void {
  for (const scratch of open) scratch.remove();
}

/** A private temporary folder, made on first use, and removed at the latest when the process exits. */
export class Scratch {
  #folder: string | undefined;
  #count = 0;

  /** A path at which nothing lies yet. */
  newPath(): string {
    if (this.#folder === undefined) {
      this.#folder = mkdtempSync(join(parentFolder ?? tmpdir(), "trajkit-"));
      if (open.add(this).size === 1) process.on("exit", removeAll);
    }
    return join(this.#folder, String(this.#count++));
  }

  remove(): void {
    if (this.#folder === undefined) return;
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
    this.#folder = undefined;
    if (open.delete(this) && open.size === 0) process.off("exit", removeAll);
  }
}
