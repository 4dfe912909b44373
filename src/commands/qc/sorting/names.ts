// The paths of a batch's files inside a folder of copies.
import { resolve, sep } from "node:path";
import { getOrCreate, sharedStart } from "../../../base/collections.js";
import type { InputFile } from "../../../input/file.js";
import { safeFileName } from "../../../output/file-name.js";

const ARCHIVE_ENDING = /(?<=.)(\.tar)?(\.[^.]*)?!$/i;

/** From the root of the disk. What lies in an archive is left as it is, since a backslash may be part of a name there. */
function stepsOf(path: string): string[] {
  const [onDisk = "", ...inside] = path.split(/(?<=!)\//);
  return [...resolve(onDisk).split(sep), ...inside.flatMap((part) => part.split("/"))].filter(Boolean);
}

/** How many steps lead to the deepest folder that holds all files, and the PATHs that they came from. */
function sharedDepth(files: readonly InputFile[]): number {
  const paths = files.flatMap((file) => [file.tree.display("x"), file.display]);
  return sharedStart(paths.map((path) => stepsOf(path).slice(0, -1))).length;
}

/** Rows are written as plain text, whatever they were stored in. */
function nameOfRows({ baseName }: InputFile): string {
  return baseName.replace(/(?<=.)\.(gz|zstd?)$/i, "").replace(/\.parquet$/i, ".jsonl");
}

/** Each file keeps its place among the others, and an archive becomes a folder. A name that is taken gets a number. */
export class Names {
  readonly #depth: number;
  readonly #given = new Map<string, string>();
  readonly #files = new Map<string, InputFile>();
  /** In lower case, which many file systems do not tell from upper. */
  readonly #taken: Set<string>;

  constructor(files: readonly InputFile[], reserved: readonly string[]) {
    this.#depth = sharedDepth(files);
    this.#taken = new Set(reserved);
    // All are given out at once, so that none depends on the verdicts.
    for (const file of files) this.#files.set(this.whole(file), file);
    for (const file of files) this.#files.set(this.rows(file), file);
  }

  fileAt(name: string): InputFile | undefined {
    return this.#files.get(name);
  }

  whole(file: InputFile): string {
    return this.#pathOf(file, file.baseName);
  }

  rows(file: InputFile): string {
    return this.#pathOf(file, nameOfRows(file));
  }

  #pathOf(file: InputFile, name: string): string {
    let folder = "";
    for (const step of stepsOf(file.display).slice(this.#depth, -1))
      folder = `${this.#claim(`${folder}${step}/`, folder, step.replace(ARCHIVE_ENDING, ""))}/`;
    return this.#claim(`${file.display}\0${name}`, folder, name === "-" ? "standard-input" : name);
  }

  #claim(owner: string, folder: string, wanted: string): string {
    return getOrCreate(this.#given, owner, () => {
      const name = safeFileName(wanted);
      let path = folder + name;
      for (let number = 2; this.#taken.has(path.toLowerCase()); number++)
        path = folder + name.replace(/(?<=.)\.|$/s, (dot) => ` (${number})${dot}`);
      this.#taken.add(path.toLowerCase());
      return path;
    });
  }
}
