// The exports of one job. Each has a folder inside the job's, and so goes with it.
import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { mapValues } from "../../base/collections.js";
import { UsageError } from "../../base/errors.js";
import { KEPT, PRIVATE, removeFolder } from "../folders.js";
import type { Limiter } from "../limiter.js";
import { runInProcess } from "../run.js";
import type { ExportResult } from "./api.js";
import type { Exported, ExportOrder } from "./work.js";

const CANCELLED = { en: "The export was cancelled.", zh: "导出已取消。" };

export class Exports {
  /** By id, the oldest first. */
  readonly #files = new Map<string, Exported["file"]>();
  readonly #working = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(
    readonly jobFolder: string,
    readonly limiter: Limiter,
  ) {}

  /** `signal` is that of the request, which waits for the export. */
  async add(order: Omit<ExportOrder, "folder">, signal: AbortSignal): Promise<ExportResult> {
    const id = randomBytes(16).toString("hex");
    const work = this.#write({ ...order, folder: this.#folderOf(id) }, AbortSignal.any([signal, this.#closing.signal]));
    this.#working.add(work);
    try {
      const { file, summary } = await work;
      if (file) this.#files.set(id, file);
      return { id: file && id, summary };
    } finally {
      this.#working.delete(work);
      const unwanted = [...[...this.#files.keys()].slice(0, -KEPT.exports), ...(this.#files.has(id) ? [] : [id])];
      for (const each of unwanted) this.#files.delete(each);
      await Promise.allSettled(unwanted.map((each) => removeFolder(this.#folderOf(each))));
    }
  }

  fileOf(id: string): Exported["file"] {
    return this.#files.get(id);
  }

  /** The processes are killed at once, and are gone when this settles. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#working);
  }

  #folderOf(id: string): string {
    return join(this.jobFolder, `export-${id}`);
  }

  async #write(order: ExportOrder, signal: AbortSignal): Promise<Exported> {
    const end = await this.limiter.run(signal, () => {
      mkdirSync(order.folder, { mode: PRIVATE });
      return runInProcess<Exported>("server-export.js", order, signal);
    });
    if (!end || signal.aborted) throw new UsageError(CANCELLED);
    if ("error" in end) throw new UsageError(mapValues(end.error, (text) => text.replaceAll(this.jobFolder, "")));
    return end;
  }
}
