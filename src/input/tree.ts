import { type Dirent, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { compareText } from "../base/collections.js";
import type { ContainerOptions } from "./expansion.js";
import { realPathWithin } from "./within.js";

export interface TreeEntry {
  readonly name: string;
  readonly kind: "file" | "folder" | "link" | "special";
}

/** Files under names that use `/`. Readers find side files through it, wherever the bytes really are. */
export interface Tree {
  readonly options: ContainerOptions;
  /** Where the bytes of the file `name` are on disk, if there is such a file. */
  pathOf(name: string): string | undefined;
  /** The entries of a folder, by name. */
  list(folder: string): TreeEntry[];
  /** The name for a location: relative to the PATH. */
  label(name: string): string;
  /** The name for a person: under the PATH as it was given. */
  display(name: string): string;
}

function kindOf(entry: Dirent): TreeEntry["kind"] {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "special";
}

export class DiskTree implements Tree {
  constructor(
    readonly root: string,
    readonly options: ContainerOptions = {},
  ) {}

  pathOf(name: string): string | undefined {
    const path = join(this.root, name);
    try {
      return statSync(path, { throwIfNoEntry: false })?.isFile() && this.#allows(path) ? path : undefined;
    } catch {
      // A name that the system refuses, or one below a file, names no file.
      return undefined;
    }
  }

  list(folder: string): TreeEntry[] {
    const path = join(this.root, folder);
    if (!this.#allows(path)) return [];
    return readdirSync(path, { withFileTypes: true })
      .map((entry) => ({ name: entry.name, kind: kindOf(entry) }))
      .sort((a, b) => compareText(a.name, b.name));
  }

  label(name: string): string {
    return name;
  }

  display(name: string): string {
    return join(this.root, name).replaceAll(sep, "/");
  }

  #allows(path: string): boolean {
    const { within } = this.options;
    return !within || realPathWithin(path, within) !== undefined;
  }
}

/** One file with no neighbours, such as standard input after it has been saved. */
export class LoneFile implements Tree {
  constructor(
    readonly path: string,
    readonly name: string,
    readonly options: ContainerOptions = {},
  ) {}

  pathOf(name: string): string | undefined {
    return name === this.name ? this.path : undefined;
  }

  list(folder: string): TreeEntry[] {
    return folder === "." ? [{ name: this.name, kind: "file" }] : [];
  }

  label(name: string): string {
    return name;
  }

  display(name: string): string {
    return name;
  }
}
