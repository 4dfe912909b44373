import { posix } from "node:path";
import { compareText, getOrCreate } from "../../base/collections.js";
import type { InputError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { ContainerOptions } from "../expansion.js";
import type { Tree, TreeEntry } from "../tree.js";

/** An entry's name as a name in the tree. It is only ever a key, and never becomes a path on disk. */
export function treeName(entryName: string): string {
  // PowerShell writes backslashes. Beside slashes, one is more likely half of a GBK character.
  const segments = entryName
    .split(entryName.includes("/") ? "/" : "\\")
    .filter((segment) => !/^\.{0,2}$/.test(segment));
  const [folders, rest] = [segments.slice(0, LIMITS.archivePathNames), segments.slice(LIMITS.archivePathNames)];
  return [folders.join("/"), ...rest].join("_") || "_";
}

/** The entries of an archive, extracted to numbered files in a temporary folder. */
export class ArchiveTree implements Tree {
  /** The path on disk of each file. */
  readonly files = new Map<string, string>();
  /** Why there may be entries that are not here. */
  fault: InputError | undefined;
  /** A folder's key ends in `/`, since an archive can hold a file of the same name. */
  readonly #folders = new Map<string, Map<string, TreeEntry>>();
  readonly #uses = new Map<string, number>();

  constructor(
    readonly archive: { readonly label: string; readonly display: string },
    readonly options: ContainerOptions,
  ) {}

  /** `path` has the bytes of a file. An entry whose name is taken gets a number. */
  add(entry: TreeEntry, path?: string): void {
    const wanted = treeName(entry.name);
    let name = wanted;
    while (this.#folders.get(posix.dirname(name))?.has(posix.basename(name))) {
      this.#uses.set(wanted, (this.#uses.get(wanted) ?? 1) + 1);
      name = `${wanted} (${this.#uses.get(wanted)})`;
    }
    if (path !== undefined) this.files.set(name, path);
    for (let inner = name; inner !== "."; inner = posix.dirname(inner)) {
      const base = posix.basename(inner);
      const siblings = getOrCreate(this.#folders, posix.dirname(inner), () => new Map());
      if (inner === name) siblings.set(base, { ...entry, name: base });
      else siblings.set(`${base}/`, { name: base, kind: "folder" });
    }
  }

  hasFolder(name: string): boolean {
    return this.#folders.has(name);
  }

  pathOf(name: string): string | undefined {
    return this.files.get(name);
  }

  list(folder: string): TreeEntry[] {
    const entries = this.#folders.get(folder.replace(/(?<=.)\/$/, ""))?.values() ?? [];
    return [...entries].sort((a, b) => compareText(a.name, b.name));
  }

  keyOf(folder: string): string {
    return folder;
  }

  leadsAbove(): boolean {
    return false;
  }

  label(name: string): string {
    return `${this.archive.label}!/${name}`;
  }

  display(name: string): string {
    return `${this.archive.display}!/${name}`;
  }
}
