// Turns the PATHs of a command into files.
import { createReadStream, createWriteStream, type Stats, statSync } from "node:fs";
import { basename, dirname, posix } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { causeOf, UsageError } from "../base/errors.js";
import { InputFile } from "./file.js";
import type { Scratch } from "./scratch.js";
import { DiskTree, LoneFile, type Tree } from "./tree.js";

export type Found =
  /** A file that is `named` was given directly, and is never skipped. */
  | { readonly kind: "file"; readonly file: InputFile; readonly named: boolean }
  | { readonly kind: "skipped" | "unreadable"; readonly input: string; readonly reason: string };

const LITTER = /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git)$/i;

const SKIPPED_KINDS = {
  link: "it is a link, and only a link that is named is followed",
  special: "it is no regular file",
} as const;

function* walk(tree: Tree, folder: string): Generator<Found, void> {
  try {
    for (const { name: baseName, kind } of tree.list(folder)) {
      const name = posix.join(folder, baseName);
      const input = tree.display(name);
      if (LITTER.test(baseName)) yield { kind: "skipped", input, reason: "it is litter of another program" };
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

/** A stream is saved first, since detection and reading each go over it. */
async function save(stream: Readable, name: string, scratch: Scratch): Promise<Found> {
  const path = scratch.newPath();
  await pipeline(stream, createWriteStream(path));
  return fileIn(new LoneFile(path, name), name, true);
}

function statOrRefuse(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw new UsageError(`Cannot open ${path}: ${causeOf(error)}. Check the path.`);
  }
}

async function expand(path: string, scratch: Scratch): Promise<Found[]> {
  if (path === "-") return [await save(process.stdin, "-", scratch)];
  const stats = statOrRefuse(path);
  if (stats.isDirectory()) return [...walk(new DiskTree(path), ".")];
  if (stats.isFile()) return [fileIn(new DiskTree(dirname(path)), basename(path), true)];
  if (stats.isFIFO()) return [await save(createReadStream(path), basename(path), scratch)];
  throw new UsageError(`Cannot open ${path}: it is no file, folder or pipe. Check the path.`);
}

/** Everything under the paths, in a fixed order, and each file once. */
export async function findInputs(paths: readonly string[], scratch: Scratch): Promise<Found[]> {
  const found = new Map<string, Found>();
  for (const path of new Set(paths)) {
    for (const entry of await expand(path, scratch)) {
      const key = entry.kind === "file" ? entry.file.key : entry.input;
      if (!found.has(key) || (entry.kind === "file" && entry.named)) found.set(key, entry);
    }
  }
  return [...found.values()];
}
