import { posix } from "node:path";
import { compareText, getOrCreate } from "../base/collections.js";
import { LIMITS } from "../base/limits.js";
import type { ContainerOptions } from "./expansion.js";
import type { Tree, TreeEntry } from "./tree.js";

/** An entry's name as a name in the tree. It is only ever a key, and never becomes a path on disk. */
function treeName(entryName: string): string {
  // PowerShell writes backslashes. Beside slashes, one is more likely half of a GBK character.
  const segments = entryName
    .split(entryName.includes("/") ? "/" : "\\")
    .filter((segment) => !/^\.{0,2}$/.test(segment));
  const [folders, rest] = [segments.slice(0, LIMITS.archivePathNames), segments.slice(LIMITS.archivePathNames)];
  return [folders.join("/"), ...rest].join("_") || "_";
}

/** The entries of an archive, extracted to numbered files in a temporary folder. */
export class ArchiveTree implements Tree {
  /** The path on disk of each name. */
  readonly files = new Map<string, string>();
  readonly #folders = new Map<string, Map<string, TreeEntry["kind"]>>();
  readonly #uses = new Map<string, number>();

  constructor(
    readonly archive: { readonly label: string; readonly display: string },
    readonly options: ContainerOptions,
  ) {}

  /** Gives the entry's name in the tree, which differs from that of every other entry. */
  add(entryName: string, path: string): string {
    const wanted = treeName(entryName);
    let name = wanted;
    while (this.files.has(name)) {
      this.#uses.set(wanted, (this.#uses.get(wanted) ?? 1) + 1);
      name = `${wanted} (${this.#uses.get(wanted)})`;
    }
    this.files.set(name, path);
    for (let inner = name; inner !== "."; inner = posix.dirname(inner)) {
      getOrCreate(this.#folders, posix.dirname(inner), () => new Map()).set(
        posix.basename(inner),
        inner === name ? "file" : "folder",
      );
    }
    return name;
  }

  pathOf(name: string): string | undefined {
    return this.files.get(name);
  }

  list(folder: string): TreeEntry[] {
    const entries = this.#folders.get(folder.replace(/(?<=.)\/$/, "")) ?? [];
    return [...entries].map(([name, kind]) => ({ name, kind })).sort((a, b) => compareText(a.name, b.name));
  }

  label(name: string): string {
    return `${this.archive.label}!/${name}`;
  }

  display(name: string): string {
    return `${this.archive.display}!/${name}`;
  }
}
