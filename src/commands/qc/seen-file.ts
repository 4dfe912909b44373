// The file of --seen. It is locked from when the batch is compared with it until it has been replaced.
import { digestOf } from "../../analysis/qc/batch/digest.js";
import { Deliveries } from "../../analysis/qc/seen/deliveries.js";
import { type Delivery, parseSeen, seenChunks } from "../../analysis/qc/seen/format.js";
import { UsageError } from "../../base/errors.js";
import type { BatchName } from "../../input/batch-name.js";
import { readUserFile } from "../../input/user-files.js";
import { pathKey } from "../../input/within.js";
import { type Draft, Drafts, existing } from "../../output/drafts.js";
import type { OutputFiles } from "../../output/guard.js";
import { lockFile } from "../../output/lock.js";

export class SeenFile {
  readonly #drafts: Drafts;
  readonly #draft: Draft;
  readonly #place: string;
  #read: { readonly digest: string; readonly deliveries: Delivery[] } | undefined;
  #deliveries: Deliveries | undefined;
  #release: (() => void) | undefined;

  /** A file that cannot be used is refused here, so that it costs no run. */
  constructor(
    readonly path: string,
    { roots = [] }: BatchName,
    outputs: OutputFiles,
  ) {
    const stats = existing(path);
    if (path === "" || path === "-" || (stats && !stats.isFile()))
      throw new UsageError({
        en: `--seen needs the name of a file, and "${path}" is none.`,
        zh: `--seen 需要一个文件名，而“${path}”不是文件。`,
      });
    this.#load();
    this.#place = pathKey(roots.find((root) => !root.endsWith("!/")) ?? ".");
    this.#drafts = new Drafts(outputs);
    this.#draft = this.#drafts.create(path, "seen");
  }

  async open(): Promise<Deliveries> {
    this.#release = await lockFile(this.path);
    this.#deliveries = new Deliveries(this.#load(), this.#place);
    return this.#deliveries;
  }

  save(): void {
    const known = this.#read;
    if (this.#load() !== known?.deliveries)
      throw new UsageError({
        en: `${this.path} changed while the batch was judged, and is left as it is. Run this again.`,
        zh: `质检期间 ${this.path} 被改动了，本次没有写入。请重新运行。`,
      });
    for (const chunk of seenChunks(this.#deliveries?.all ?? known.deliveries)) this.#draft.write(chunk);
    this.#drafts.commit();
    this.close();
  }

  close(): void {
    this.#drafts.discard();
    this.#release?.();
  }

  /** The same list for as long as the file stays the same. */
  #load(): Delivery[] {
    const parse = (text: string): Delivery[] => {
      const digest = digestOf(text);
      if (digest !== this.#read?.digest) this.#read = { digest, deliveries: parseSeen(text) };
      return this.#read.deliveries;
    };
    return existing(this.path) ? readUserFile(this.path, parse) : parse("");
  }
}
