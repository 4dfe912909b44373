// Turns the PATHs of a command into files.

import { createReadStream, createWriteStream, type Stats, statSync } from "node:fs";
import { basename, dirname, posix } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { compareText } from "../base/collections.js";
import { causeOf, InputError, UsageError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { yieldPeriodically } from "../base/pause.js";
import { storedPrefix } from "./bytes.js";
import { type ContainerOptions, ExpansionBudget } from "./expansion.js";
import { InputFile } from "./file.js";
import { type Scratch, throwIfFull } from "./scratch.js";
import { DiskTree, LoneFile, type Tree } from "./tree.js";

export type Found =
  /** A file that is `named` was given directly, and is never skipped. */
  | { readonly kind: "file"; readonly file: InputFile; readonly named: boolean }
  | { readonly kind: "skipped" | "unreadable"; readonly input: string; readonly reason: string };

const JUNK_FILE = /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git)$/i;

const SKIPPED_KINDS = {
  link: "it is a symbolic link, which is followed only if you name it directly",
  special: "it is not a regular file",
} as const;

const skipJunk = (input: string): Found => ({ kind: "skipped", input, reason: "it is system or Git metadata" });

function* walk(tree: Tree, folder: string): Generator<Found, void> {
  try {
    for (const { name: baseName, kind } of tree.list(folder)) {
      const name = posix.join(folder, baseName);
      const input = tree.display(name);
      if (JUNK_FILE.test(baseName)) yield skipJunk(input);
      else if (kind === "folder") yield* walk(tree, name);
      else if (kind === "file") yield fileIn(tree, name, false);
      else yield { kind: "skipped", input, reason: SKIPPED_KINDS[kind] };
    }
  } catch (error) {
    yield { kind: "unreadable", input: tree.display(folder), reason: causeOf(error) };
  }
}

function fileIn(tree: Tree, name: string, named: boolean): Found {
  const file = InputFile.in(tree, name);
  if (file) return { kind: "file", file, named };
  return { kind: "unreadable", input: tree.display(name), reason: "it is gone, or its name cannot be opened" };
}

function isZip({ path }: InputFile): boolean {
  return ["504b0304", "504b0506"].includes(storedPrefix(path, 4).toString("hex"));
}

function statOrRefuse(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw new UsageError(`Cannot open ${path}: ${causeOf(error)}. Check the path.`);
  }
}

class InputFinder {
  readonly found = new Map<string, Found>();

  constructor(
    readonly scratch: Scratch,
    readonly options: ContainerOptions,
  ) {}

  async addPath(path: string): Promise<void> {
    for (const entry of await this.#expand(path)) {
      await this.#add(entry, 0);
      await yieldPeriodically();
    }
  }

  async #expand(path: string): Promise<Iterable<Found>> {
    if (path === "-") return [await this.#save(process.stdin, "-")];
    const stats = statOrRefuse(path);
    if (stats.isDirectory()) return walk(new DiskTree(path, this.options), ".");
    if (stats.isFile()) return [fileIn(new DiskTree(dirname(path), this.options), basename(path), true)];
    if (stats.isFIFO()) return [await this.#save(createReadStream(path), basename(path))];
    throw new UsageError(`Cannot open ${path}: it is not a file, folder or pipe. Check the path.`);
  }

  /** A stream is saved first, since detection and reading each go over it. */
  async #save(stream: Readable, name: string): Promise<Found> {
    const path = this.scratch.newPath();
    try {
      await pipeline(stream, createWriteStream(path));
    } catch (error) {
      throwIfFull(error);
      throw error;
    }
    return fileIn(new LoneFile(path, name, this.options), name, true);
  }

  async #add(entry: Found, depth: number, budget?: ExpansionBudget): Promise<void> {
    if (entry.kind !== "file") {
      this.found.set(entry.input, entry);
      return;
    }
    const { file, named } = entry;
    try {
      if (isZip(file)) await this.#addZip(file, depth + 1, budget ?? new ExpansionBudget(this.options));
      else if (named || !this.found.has(file.key)) this.found.set(file.key, entry);
    } catch (error) {
      throwIfFull(error);
      this.found.set(file.key, { kind: "unreadable", input: file.display, reason: causeOf(error) });
    }
  }

  /** Zips inside a zip share its budget. */
  async #addZip(zip: InputFile, depth: number, budget: ExpansionBudget): Promise<void> {
    if (depth > LIMITS.archiveDepth)
      throw new InputError(`zips are nested more than ${LIMITS.archiveDepth} deep. Unpack some of them`);
    const { extractZip } = await import("./zip.js");
    const { tree, faults } = await extractZip(zip, budget, this.scratch);
    if (tree.files.size === 0) throw new InputError("the zip is empty");
    for (const name of [...tree.files.keys()].sort(compareText)) {
      const [input, reason] = [tree.display(name), faults.get(name)];
      if (name.split("/").some((segment) => JUNK_FILE.test(segment))) await this.#add(skipJunk(input), depth);
      else await this.#add(reason ? { kind: "unreadable", input, reason } : fileIn(tree, name, false), depth, budget);
    }
    // What could not be extracted whole must not be read as a side file either.
    for (const name of faults.keys()) tree.files.delete(name);
  }
}

/** Everything under the paths and inside their zips, in a fixed order, and each file once. */
export async function findInputs(
  paths: readonly string[],
  scratch: Scratch,
  options: ContainerOptions = {},
): Promise<Found[]> {
  const finder = new InputFinder(scratch, options);
  for (const path of new Set(paths)) await finder.addPath(path);
  return [...finder.found.values()];
}
