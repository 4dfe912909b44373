import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { compareText } from "../base/collections.js";
import { wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import type { ContainerOptions } from "./expansion.js";
import { reasonOf } from "./skips.js";
import { isWithin, pathKey, realPathWithin } from "./within.js";

export interface TreeEntry {
  readonly name: string;
  /** A link has the kind of what it leads to. */
  readonly kind: "file" | "folder" | "skipped" | "unreadable";
  /** Why it is skipped. */
  readonly reason?: string;
  /** Why it is unreadable. */
  readonly fault?: Wording;
  /** It is in an archive, and its bytes could not be unpacked. */
  readonly isDamaged?: boolean;
  readonly isLink?: boolean;
}

/** Files under names that use `/`. Readers find side files through it, wherever the bytes really are. */
export interface Tree {
  readonly options: ContainerOptions;
  /** Where the bytes of the file `name` are on disk, if there is such a file. */
  pathOf(name: string): string | undefined;
  /** The entries of a folder, by name. */
  list(folder: string): TreeEntry[];
  /** Equal for one folder, through whichever links it is reached. */
  keyOf(folder: string): string;
  /** Whether the folder is a link to one that holds it. */
  leadsAbove(folder: string): boolean;
  /** The name for a location: relative to the PATH. */
  label(name: string): string;
  /** The name for a person: under the PATH as it was given. */
  display(name: string): string;
}

/** What systems, Git, Hugging Face's downloads, editors' locks and our own drafts leave in folders. */
const METADATA =
  /(^|\/)(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\.git(attributes|ignore|keep|modules)?|\.cache\/huggingface|(\.[_#]|~\$)[^/]*|\.trajkit-\w+\.tmp)$/i;

export const isMetadata = (name: string): boolean => METADATA.test(name);

function entryOf(name: string, found: Dirent | Stats): TreeEntry {
  if (found.isFile()) return { name, kind: "file" };
  return found.isDirectory() ? { name, kind: "folder" } : { name, kind: "skipped", reason: reasonOf("special") };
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
      .map((entry) => (entry.isSymbolicLink() ? this.#follow(path, entry.name) : entryOf(entry.name, entry)))
      .sort((a, b) => compareText(a.name, b.name));
  }

  keyOf(folder: string): string {
    return pathKey(join(this.root, folder));
  }

  leadsAbove(folder: string): boolean {
    return isWithin(pathKey(dirname(join(this.root, folder))), this.keyOf(folder));
  }

  label(name: string): string {
    return name;
  }

  display(name: string): string {
    return join(this.root, name).replaceAll(sep, "/");
  }

  #follow(folder: string, name: string): TreeEntry {
    const path = join(folder, name);
    // The same words whether or not its target exists.
    if (!this.#allows(path)) return { name, kind: "skipped", reason: reasonOf("outside") };
    try {
      return { ...entryOf(name, statSync(path)), isLink: true };
    } catch (error) {
      const { en, zh } = wordedCause(error);
      const fault = {
        en: `it is a link that cannot be followed (${en}). Restore its target, or remove it`,
        zh: `这是一个无法跟随的链接（${zh}）。请恢复其目标，或删除它`,
      };
      return { name, kind: "unreadable", fault };
    }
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

  keyOf(folder: string): string {
    return folder;
  }

  leadsAbove(): boolean {
    return false;
  }

  label(name: string): string {
    return name;
  }

  display(name: string): string {
    return name;
  }
}
