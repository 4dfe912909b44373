// Lists all that lies under a folder of a tree.

import { join, posix } from "node:path";
import { wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { InputFile } from "./file.js";
import { reasonOf } from "./skips.js";
import { DiskTree, isMetadata, type Tree, type TreeEntry } from "./tree.js";
import { exclusionOf, inFolderOrder } from "./wildcards.js";

export type Listed =
  | { readonly kind: "file"; readonly file: InputFile; readonly isLink?: boolean }
  | { readonly kind: "skipped"; readonly input: string; readonly reason: string }
  /** `file` is there for an archive that cannot be unpacked. */
  | {
      readonly kind: "unreadable";
      readonly input: string;
      readonly fault: Wording;
      readonly file?: InputFile;
      readonly isDamaged?: boolean;
    };

class Walk {
  readonly found: { readonly name: string; readonly listed: Listed }[] = [];
  /** They wait until all else is listed, so that a file is known by its own name where it has one here. */
  readonly links: TreeEntry[] = [];
  /** The name of each file and folder that has been listed, by key. */
  readonly #seen = new Map<string, string>();

  constructor(readonly tree: Tree) {}

  /** The entry's name is relative to the tree's root. `key` is given where it is known. */
  visit({ name, kind, reason = "", fault, isLink, isDamaged }: TreeEntry, key?: string): void {
    const { tree } = this;
    if (fault) this.#refuse(name, fault, isDamaged);
    else if (kind === "skipped") this.#leaveOut(name, reason);
    else if (kind === "file") {
      const file = InputFile.in(tree, name, key);
      if (!file)
        this.#refuse(name, { en: "it is gone, or its name cannot be opened", zh: "文件已不存在，或其名称无法打开" });
      else if (this.#isNew(file.key, name)) this.found.push({ name, listed: { kind, file, isLink } });
    } else if (isLink && tree.leadsAbove(name)) this.#leaveOut(name, reasonOf("loop"));
    else this.#enter(name, key ?? tree.keyOf(name));
  }

  #enter(folder: string, key: string): void {
    if (!this.#isNew(key, folder)) return;
    const { exclude } = this.tree.options;
    try {
      for (const entry of this.tree.list(folder)) {
        const name = posix.join(folder, entry.name);
        const pattern = exclude && exclusionOf(this.tree.display(name), exclude);
        if (isMetadata(name)) this.#leaveOut(name, reasonOf("metadata"));
        else if (pattern !== undefined) this.#leaveOut(name, reasonOf("excluded", pattern));
        else if (entry.isLink) this.links.push({ ...entry, name });
        else this.visit({ ...entry, name }, this.tree instanceof DiskTree ? join(key, entry.name) : undefined);
      }
    } catch (error) {
      this.#refuse(folder, wordedCause(error));
    }
  }

  #isNew(key: string, name: string): boolean {
    const first = this.#seen.get(key);
    if (first === undefined) this.#seen.set(key, name);
    else this.#leaveOut(name, reasonOf("linked", this.tree.display(first)));
    return first === undefined;
  }

  #leaveOut(name: string, reason: string): void {
    this.found.push({ name, listed: { kind: "skipped", input: this.tree.display(name), reason } });
  }

  #refuse(name: string, fault: Wording, isDamaged?: boolean): void {
    this.found.push({ name, listed: { kind: "unreadable", input: this.tree.display(name), fault, isDamaged } });
  }
}

/** The entry, or all that lies under it, by name. Links are followed, and nothing is listed twice. */
export function walk(tree: Tree, start: TreeEntry): Listed[] {
  const state = new Walk(tree);
  state.visit(start);
  for (const link of state.links) state.visit(link);
  if (state.links.length > 0) state.found.sort(inFolderOrder);
  return state.found.map(({ listed }) => listed);
}
