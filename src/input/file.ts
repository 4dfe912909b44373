import { realpathSync } from "node:fs";
import { dirname, posix, resolve, sep } from "node:path";
import type { Tree, TreeEntry } from "./tree.js";

/** One input file, with access to the files around it. */
export class InputFile {
  /** The `file` of every location in it. */
  readonly label: string;
  #key: string | undefined;

  constructor(
    readonly tree: Tree,
    readonly name: string,
    /** Where its bytes are. This may be a temporary place, so it is never shown. */
    readonly path: string,
  ) {
    this.label = tree.label(name);
  }

  static in(tree: Tree, name: string): InputFile | undefined {
    const path = tree.pathOf(name);
    return path === undefined ? undefined : new InputFile(tree, name, path);
  }

  get display(): string {
    return this.tree.display(this.name);
  }

  /** Equal for one file, through whichever PATH it was reached. */
  get key(): string {
    this.#key ??= resolve(this.path);
    return this.#key;
  }

  get baseName(): string {
    return posix.basename(this.name);
  }

  /** The base name without its suffix, or its two suffixes if it is compressed. */
  get stem(): string {
    return this.baseName.replace(/(?<=.)\.[^.]+(\.(gz|zstd?))?$/i, "");
  }

  /** The names of the folders above it, the nearest first. They may lie outside the PATH. */
  get folders(): string[] {
    const steps = this.tree.options.copied ? this.display.split("/") : resolve(this.display).split(sep);
    return steps.slice(0, -1).reverse();
  }

  /** The file at a place that the format fixes, relative to this file's folder. */
  neighbour(relative: string): InputFile | undefined {
    return InputFile.in(this.tree, this.#resolve(relative));
  }

  /** The file that this file's content names. Content is not trusted to lead outside this file's folder. */
  referenced(relative: string): InputFile | undefined {
    const normal = posix.normalize(relative.replaceAll("\\", "/"));
    if (/^(\/|\.\.(\/|$)|[a-z]:)/i.test(normal)) return undefined;
    const file = this.neighbour(normal);
    return file && realpathSync(file.path).startsWith(realpathSync(dirname(this.path)) + sep) ? file : undefined;
  }

  /** The files in a folder relative to this file's, down to `depth` levels of subfolders. Links are not followed. */
  filesIn(relative: string, depth = 0): InputFile[] {
    return this.#list(relative).flatMap(({ name, kind }) => {
      if (kind === "folder") return depth > 0 ? this.filesIn(`${relative}/${name}`, depth - 1) : [];
      return kind === "file" && !name.startsWith("._") ? (this.neighbour(`${relative}/${name}`) ?? []) : [];
    });
  }

  #list(relative: string): TreeEntry[] {
    try {
      return this.tree.list(this.#resolve(relative));
    } catch {
      // Side folders are optional. A reader reports the files that it needs and does not get.
      return [];
    }
  }

  #resolve(relative: string): string {
    return posix.join(posix.dirname(this.name), relative);
  }
}
