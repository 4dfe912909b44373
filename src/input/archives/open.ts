// Turns an archive into a tree that is read like a folder.

import { copyFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { InputError, type Warn } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { placed } from "../../base/words.js";
import { ExpansionBudget } from "../expansion.js";
import type { InputFile } from "../file.js";
import type { Scratch } from "../scratch.js";
import { reasonOf } from "../skips.js";
import type { Tree } from "../tree.js";
import { nameReaderFor } from "./names.js";
import { unpackerOf } from "./table.js";
import { ArchiveTree, treeName } from "./tree.js";
import type { Unpacker } from "./unpacker.js";

interface Nesting {
  readonly depth: number;
  /** Archives inside an archive share its budget. */
  readonly budget: ExpansionBudget;
}

interface Link {
  readonly name: string;
  readonly to: string;
  readonly isHard: boolean;
}

/** Where a link leads inside the tree, through any others. It is never looked for on disk. */
function targetOf(link: Link, links: ReadonlyMap<string, Link>): string | undefined {
  const passed = new Set<Link>();
  let target: string | undefined;
  for (let next: Link | undefined = link; next; next = links.get(target)) {
    if (passed.has(next) || (!next.isHard && posix.isAbsolute(next.to))) return undefined;
    passed.add(next);
    target = next.isHard ? treeName(next.to) : posix.join(posix.dirname(next.name), next.to, ".");
  }
  return target;
}

/** The archives of one batch. Each is unpacked once, however many PATHs lead into it. */
export class Archives {
  readonly #opened = new Map<string, Promise<ArchiveTree | undefined>>();
  readonly #nestings = new Map<Tree, Nesting>();

  constructor(
    readonly scratch: Scratch,
    readonly warn?: Warn,
  ) {}

  /** Undefined for a file that is no archive. */
  open(file: InputFile): Promise<ArchiveTree | undefined> | undefined {
    const loading = this.#opened.has(file.key) ? undefined : unpackerOf(file);
    if (loading)
      this.#opened.set(
        file.key,
        loading.then((unpack) => this.#unpack(file, unpack)),
      );
    return this.#opened.get(file.key);
  }

  async #unpack(file: InputFile, unpack: Unpacker): Promise<ArchiveTree | undefined> {
    const { options } = file.tree;
    const { depth, budget } = this.#nestings.get(file.tree) ?? { depth: 0, budget: new ExpansionBudget(options) };
    if (depth >= LIMITS.archiveDepth)
      throw new InputError({
        en: `archives are nested more than ${LIMITS.archiveDepth} deep. Unpack some of them`,
        zh: `压缩包嵌套超过 ${LIMITS.archiveDepth} 层。请先解开其中几层`,
      });
    const unpacked = await unpack(file, budget, this.scratch);
    if (!unpacked) return undefined;
    const { entries, fault } = unpacked;
    if (entries.length === 0) throw fault ?? new InputError({ en: "the archive is empty", zh: "压缩包是空的" });
    const tree = new ArchiveTree({ label: file.label, display: file.display }, options);
    tree.fault = fault;
    this.#nestings.set(tree, { depth: depth + 1, budget });
    const { read, warning } = nameReaderFor(
      entries.map(({ name }) => name),
      options,
    );
    if (warning) this.warn?.(placed(file.display, warning));
    const links = new Map<string, Link>();
    for (const { name: given, path, link, fault } of entries) {
      const name = treeName(read(given));
      if (link) links.set(name, { name, to: read(link.to), isHard: link.isHard });
      else if (path !== undefined) tree.add({ name, kind: "file" }, path);
      else
        tree.add(
          fault
            ? { name, kind: "unreadable", fault, isDamaged: true }
            : { name, kind: "skipped", reason: reasonOf("special") },
        );
    }
    for (const link of links.values()) this.#addLink(tree, link, targetOf(link, links), budget);
    return tree;
  }

  /** As on disk, a hard link is a file of its own, and a symbolic link another name for one. */
  #addLink(tree: ArchiveTree, { name, isHard }: Link, target: string | undefined, budget: ExpansionBudget): void {
    const path = target === undefined ? undefined : tree.pathOf(target);
    if (path !== undefined && isHard) {
      const copy = this.scratch.newPath();
      budget.spend(statSync(path).size);
      copyFileSync(path, copy);
      tree.add({ name, kind: "file" }, copy);
    } else if (path !== undefined) tree.add({ name, kind: "file", isLink: true }, path);
    else if (target !== undefined && tree.hasFolder(target))
      tree.add({ name, kind: "skipped", reason: reasonOf("linked", tree.display(target)) });
    else {
      const fault = {
        en: "it is a link to something that the archive lacks. Pack it with its target, as `tar -h` does",
        zh: "这是一个链接，而压缩包中没有它的目标。请连同目标一起打包，例如用 `tar -h`",
      };
      tree.add({ name, kind: "unreadable", fault });
    }
  }
}
