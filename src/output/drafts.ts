// Files that appear whole or not at all. Each is written under another name first.
import { randomBytes } from "node:crypto";
import {
  closeSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { cannot, UsageError, wordedCause } from "../base/errors.js";
import { cancelRemoval, removeAtExit } from "../base/leftovers.js";
import type { OutputKind } from "../input/own-output.js";
import { stamp } from "../input/stamp.js";
import { pathKey } from "../input/within.js";
import { type OutputFiles, refuseToReplace } from "./guard.js";

/** What lies at a path, at the end of any links. */
export function existing(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Writing there will name the cause.
    return undefined;
  }
}

function attempt(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw cannot({ en: `write ${path}`, zh: `写入 ${path}` }, wordedCause(error));
  }
}

/** Nothing touches the disk before the first write, so a draft is never found as an input. */
export class Draft {
  /** A device or a pipe must be written to, and never replaced. */
  readonly direct: boolean;
  isClosed = false;
  readonly #target: string;
  readonly #temporary: string;
  readonly #mode: number | undefined;
  #descriptor: number | undefined;
  #begun = false;
  #firstNewFolder: string | undefined;

  constructor(
    readonly path: string,
    readonly kind: OutputKind,
    readonly beforeOpening: () => void,
  ) {
    const stats = existing(path);
    if (stats?.isDirectory() || namesFolder(path))
      throw new UsageError({
        en: `Cannot write ${path}: it is a folder. Name a file.`,
        zh: `无法写入 ${path}：这是一个文件夹。请指定文件。`,
      });
    this.direct = stats !== undefined && !stats.isFile();
    // A link stays a link, and a private file private.
    this.#target = pathKey(path);
    this.#mode = stats?.mode;
    this.#temporary = join(dirname(this.#target), `.trajkit-${randomBytes(8).toString("hex")}.tmp`);
  }

  write(data: string | Uint8Array): void {
    attempt(this.path, () => writeFileSync(this.#descriptor ?? this.#open(), data));
  }

  /** Ends the writing. A file that got nothing is empty. */
  close(): void {
    attempt(this.path, () => {
      if (!this.#begun) this.#open();
      this.#release();
    });
    this.isClosed = true;
  }

  /** What lies at the path may have changed while the run went on. */
  refuseToReplace(): void {
    if (!this.direct) refuseToReplace(this.path, this.kind, this.#temporary);
  }

  publish(): void {
    if (this.direct) return;
    attempt(this.path, () => {
      if (this.kind !== "copy") stamp(this.#temporary);
      renameSync(this.#temporary, this.#target);
    });
  }

  discard(): void {
    try {
      if (this.#begun) this.#release();
      if (this.#begun && !this.direct) rmSync(this.#temporary, { force: true });
      const first = this.#firstNewFolder;
      for (let folder = dirname(this.#target); first && folder.length >= first.length; folder = dirname(folder))
        rmdirSync(folder);
    } catch {
      // A folder that holds other files by now stays, and the fault that led here is the one to report.
    }
  }

  #open(): number {
    if (!this.direct) this.beforeOpening();
    if (!this.direct && !existing(dirname(this.#target)))
      this.#firstNewFolder = mkdirSync(dirname(this.#target), { recursive: true });
    this.#descriptor = this.direct ? openSync(this.path, "a") : openSync(this.#temporary, "wx", this.#mode);
    this.#begun = true;
    return this.#descriptor;
  }

  #release(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function namesFolder(path: string): boolean {
  return path.endsWith("/") || (process.platform === "win32" && path.endsWith("\\"));
}

/** The files of one run. None appears until all are written, and what is left over goes when the process exits. */
export class Drafts {
  readonly #drafts = new Map<string, Draft>();
  readonly #discard = (): void => this.discard();

  constructor(readonly outputs: OutputFiles) {}

  /** A name that cannot be used is refused here, so that it costs no run. */
  create(path: string, kind: OutputKind): Draft {
    const draft = new Draft(path, kind, () => removeAtExit(this.#discard));
    const key = pathKey(path);
    if (this.#drafts.has(key))
      throw new UsageError({
        en: `Two outputs would go to ${path}. Choose another name for one.`,
        zh: `有两个输出都要写到 ${path}。请为其中一个另取名字。`,
      });
    refuseToReplace(path, kind);
    this.outputs.add(path);
    this.#drafts.set(key, draft);
    return draft;
  }

  /** The first to be created is the last to appear, so that a manifest never names a file that is not there. */
  commit(isWanted: (draft: Draft) => boolean = () => true): void {
    const wanted = [...this.#drafts].filter(([, draft]) => isWanted(draft));
    for (const [, draft] of wanted) {
      draft.close();
      draft.refuseToReplace();
    }
    for (const [key, draft] of wanted.reverse()) {
      draft.publish();
      this.#drafts.delete(key);
    }
    this.discard();
  }

  discard(): void {
    for (const draft of [...this.#drafts.values()].reverse()) draft.discard();
    this.#drafts.clear();
    cancelRemoval(this.#discard);
  }
}
