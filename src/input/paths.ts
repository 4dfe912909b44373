import { createReadStream, createWriteStream, existsSync, type Stats, statSync } from "node:fs";
import { basename, dirname, posix } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { cannot, UsageError, type WarningOptions, warnOf, wordedCause } from "../base/errors.js";
import { yieldPeriodically } from "../base/pause.js";
import { Archives } from "./archives/open.js";
import type { ArchiveTree } from "./archives/tree.js";
import type { ContainerOptions } from "./expansion.js";
import { InputFile } from "./file.js";
import { type Scratch, throwIfFull } from "./scratch.js";
import { reasonOf } from "./skips.js";
import { DiskTree, isMetadata, LoneFile, type Tree, type TreeEntry } from "./tree.js";
import { type Listed, walk } from "./walk.js";
import { exclusionOf, matchesIn, pathsFor, withHome, withPosixSeparators } from "./wildcards.js";

/**
 * A file that is `named` was given directly, and is never skipped. One that is `listed` came with all that lies around
 * it. One that is `singled` out, by a wildcard or a link, may be skipped, and its relatives must be looked for.
 */
export type Reached = "named" | "singled" | "listed";

/** `path` is the PATH that led to it. */
export type Found = Listed & { readonly reached: Reached; readonly path: string };

export const inputOf = (entry: Found): string => (entry.kind === "file" ? entry.file.display : entry.input);

/** The files that the run will write. None of them is read. */
export interface Outputs {
  /** Takes a path, or 0 for standard input. It throws if that file is an output, and was `named` as an input too. */
  includes(file: string | 0, named: boolean): boolean;
}

interface Listeners extends WarningOptions {
  readonly outputs?: Outputs;
}

/** What a PATH stands for: a file or a folder, on disk or in an archive. */
interface Place {
  readonly tree: Tree;
  readonly entry: TreeEntry;
  readonly reached: Reached;
}

const ROOT: TreeEntry = { name: ".", kind: "folder" };

function statOrRefuse(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw cannot({ en: `open ${path}`, zh: `打开 ${path}` }, wordedCause(error), {
      en: "Check the path.",
      zh: "请检查路径。",
    });
  }
}

/** Each way to cut a path in two at a `!/`. */
function cutsOf(path: string): [archive: string, inside: string][] {
  return [...path.matchAll(/!\//g)].map(({ index }) => [path.slice(0, index), path.slice(index + 2)]);
}

class InputFinder {
  readonly found = new Map<string, Found>();
  readonly #archives: Archives;
  #standardInput: Promise<Place> | undefined;

  constructor(
    readonly scratch: Scratch,
    readonly options: ContainerOptions,
    readonly listeners: Listeners,
  ) {
    this.#archives = new Archives(scratch, warnOf(listeners));
  }

  async addPath(path: string): Promise<void> {
    const places = await this.#resolve(withPosixSeparators(path), (each) => this.#onDisk(each));
    if (places.length === 0 && !/[*?]|!\//.test(withPosixSeparators(path))) statOrRefuse(withHome(path));
    if (places.length === 0)
      throw new UsageError({
        en: `Cannot open ${path}: nothing matches it. Check the path.`,
        zh: `无法打开 ${path}：没有与之匹配的文件。请检查路径。`,
      });
    for (const place of places) await this.#addPlace(place, path);
  }

  /** `lookUp` takes the path as it stands. If that gives nothing, the path may lead into an archive. */
  async #resolve(path: string, lookUp: (path: string) => Place[] | Promise<Place[]>): Promise<Place[]> {
    const places = await lookUp(path);
    for (const [outer, inside] of places.length === 0 ? cutsOf(path) : []) {
      for (const { tree, entry } of await lookUp(outer)) {
        const archive = await this.#openOrRefuse(InputFile.in(tree, entry.name));
        if (!archive) continue;
        for (const place of await this.#resolve(inside, (each) => this.#inArchive(archive, each))) places.push(place);
      }
    }
    return places;
  }

  async #openOrRefuse(file: InputFile | undefined): Promise<ArchiveTree | undefined> {
    try {
      return file && (await this.#archives.open(file));
    } catch (error) {
      throwIfFull(error);
      throw cannot({ en: `open ${file?.display}`, zh: `打开 ${file?.display}` }, wordedCause(error));
    }
  }

  #inArchive(tree: ArchiveTree, path: string): Place[] {
    // Matching lists the folder, which thousands of PATHs into one archive must not each do.
    if (tree.pathOf(path) !== undefined && !tree.hasFolder(path))
      return [{ tree, entry: { name: path, kind: "file" }, reached: "named" }];
    const matches = matchesIn(tree, posix.join("/", path));
    const exact = matches.filter(({ name }) => name === path);
    if (exact.length > 0) return exact.map((entry) => ({ tree, entry, reached: "named" }));
    return matches.map((entry) => ({ tree, entry, reached: "singled" }));
  }

  async #onDisk(given: string): Promise<Place[]> {
    if (given === "-") {
      this.listeners.outputs?.includes(0, true);
      this.#standardInput ??= this.#save(process.stdin, "-");
      return [await this.#standardInput];
    }
    const reached = existsSync(withHome(given)) ? "named" : "singled";
    const places: Place[] = [];
    for (const path of pathsFor(given)) {
      const stats = statOrRefuse(path);
      if (stats.isDirectory()) places.push({ tree: new DiskTree(path, this.options), entry: ROOT, reached });
      else if (stats.isFile()) {
        const entry = { name: basename(path), kind: "file" } as const;
        places.push({ tree: new DiskTree(dirname(path), this.options), entry, reached });
      } else if (stats.isFIFO()) places.push(await this.#save(createReadStream(path), basename(path)));
      else
        throw new UsageError({
          en: `Cannot open ${path}: it is not a file, folder or pipe. Check the path.`,
          zh: `无法打开 ${path}：不是文件、文件夹或管道。请检查路径。`,
        });
    }
    return places;
  }

  /** A stream is saved first, since detection and reading each go over it. */
  async #save(stream: Readable, name: string): Promise<Place> {
    const path = this.scratch.newPath();
    try {
      await pipeline(stream, createWriteStream(path));
    } catch (error) {
      throwIfFull(error);
      throw error;
    }
    return { tree: new LoneFile(path, name, this.options), entry: { name, kind: "file" }, reached: "named" };
  }

  async #addPlace({ tree, entry, reached }: Place, path: string): Promise<void> {
    const input = tree.display(entry.name);
    // A shell may have put the folders there, in place of a wildcard.
    const pattern = exclusionOf(input, this.options.exclude, entry === ROOT && reached === "named" ? 0 : Infinity);
    let all: Listed[];
    if (pattern !== undefined) all = [{ kind: "skipped", input, reason: reasonOf("excluded", pattern) }];
    else if (reached !== "named" && isMetadata(input)) all = [{ kind: "skipped", input, reason: reasonOf("metadata") }];
    else all = walk(tree, entry);
    await this.#addAll(all, entry.kind === "folder" ? "listed" : reached, path);
  }

  async #addAll(all: readonly Listed[], reached: Reached, path: string): Promise<void> {
    for (const listed of all) {
      if (listed.kind === "file")
        await this.#addFile(listed.file, listed.isLink && reached === "listed" ? "singled" : reached, path);
      else this.found.set(listed.input, { ...listed, reached, path });
      await yieldPeriodically();
    }
  }

  async #addFile(file: InputFile, reached: Reached, path: string): Promise<void> {
    if (this.listeners.outputs?.includes(file.path, reached === "named")) return;
    try {
      const archive = await this.#archives.open(file);
      if (archive) await this.#addAll(walk(archive, ROOT), "listed", path);
      else if (reached === "named" || !this.found.has(file.key))
        this.found.set(file.key, { kind: "file", file, reached, path });
      if (archive?.fault) throw archive.fault;
    } catch (error) {
      throwIfFull(error);
      this.found.set(file.key, {
        kind: "unreadable",
        input: file.display,
        fault: wordedCause(error),
        file,
        reached,
        path,
      });
    }
  }
}

/** Everything under the paths and inside their archives, in a fixed order, and each file once. */
export async function findInputs(
  paths: readonly string[],
  scratch: Scratch,
  options: ContainerOptions = {},
  listeners: Listeners = {},
): Promise<Found[]> {
  const finder = new InputFinder(scratch, options, listeners);
  for (const path of new Set(paths)) await finder.addPath(path);
  return [...finder.found.values()];
}
