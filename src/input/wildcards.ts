// Patterns for paths. `*` is any part of a name, `?` one character, and `**` any folders. Brackets and braces are
// ordinary characters, as on Windows, where folders often have them.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, parse, posix } from "node:path";
import { compareText } from "../base/collections.js";
import { errorCode, wordedCause } from "../base/errors.js";
import { fitsName, fitsWithStars } from "../base/wildcard.js";
import { DiskTree, isMetadata, type Tree, type TreeEntry } from "./tree.js";

const ANY_FOLDERS = "**";

const onWindows = (): boolean => process.platform === "win32";
const hasWildcard = (name: string): boolean => /[*?]/.test(name);

/** Elsewhere than on Windows, a backslash is a part of a name. */
export const withPosixSeparators = (path: string): string => (onWindows() ? path.replaceAll("\\", "/") : path);

/** A `~` at the start, which cmd.exe and PowerShell pass on as it is. */
export function withHome(path: string): string {
  return /^~(\/|$)/.test(withPosixSeparators(path)) && !existsSync(path) ? join(homedir(), path.slice(1)) : path;
}

const fitsHere = (name: string, pattern: string): boolean =>
  onWindows() ? fitsName(name.toLowerCase(), pattern.toLowerCase()) : fitsName(name, pattern);

/** An archive counts as a folder, so `batch.zip!/a` and `batch.zip/a` are one. */
const namesIn = (path: string): string[] =>
  path.split(/!?\//).filter((name, index) => name !== "." && (name !== "" || index === 0));

/** The pattern of `--exclude` that fits the end of the path, or that of one of its nearest `folders`. */
export function exclusionOf(path: string, patterns: readonly string[] | undefined, folders = 0): string | undefined {
  return patterns?.find((pattern) => {
    const wanted = [ANY_FOLDERS, ...namesIn(withPosixSeparators(withHome(pattern)))];
    const names = namesIn(path);
    for (let up = 0; up <= folders && names.length > 0; up++, names.pop())
      if (fitsWithStars(names, wanted, ANY_FOLDERS, fitsHere)) return true;
    return false;
  });
}

/** Its name is relative to the tree's root. */
type Match = TreeEntry;

/** A folder that cannot be listed gives itself. */
function entriesOf(tree: Tree, folder: string): Match[] {
  try {
    return tree.list(folder).map((entry) => ({ ...entry, name: posix.join(folder, entry.name) }));
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    return [{ name: folder, kind: "unreadable", fault: wordedCause(error) }];
  }
}

/** The folder and all those below it, each once however links lead to it. */
function foldersFrom(tree: Tree, start: string): string[] {
  const folders = new Map([[tree.keyOf(start), start]]);
  for (const folder of folders.values()) {
    for (const { name, kind } of entriesOf(tree, folder)) {
      if (kind !== "folder" || isMetadata(name) || tree.leadsAbove(name)) continue;
      if (!folders.has(tree.keyOf(name))) folders.set(tree.keyOf(name), name);
    }
  }
  return [...folders.values()];
}

/** What fits the pattern, by name, with the folders on the way that cannot be listed. */
export function matchesIn(tree: Tree, pattern: string): Match[] {
  const names = pattern.split("/").filter((name) => name !== "" && name !== ".");
  while (names.at(-1) === ANY_FOLDERS) names.pop();
  let matches: Match[] = [{ name: ".", kind: "folder" }];
  const closed: Match[] = [];
  for (const wanted of names) {
    const folders = matches.flatMap(({ name, kind }) => (kind === "folder" ? name : []));
    matches = folders.flatMap((folder): Match[] => {
      if (wanted === ANY_FOLDERS) return foldersFrom(tree, folder).map((name) => ({ name, kind: "folder" }));
      if (wanted === "..") return [{ name: posix.join(folder, wanted), kind: "folder" }];
      const entries = entriesOf(tree, folder);
      if (entries[0]?.name === folder) closed.push(...entries.splice(0));
      return entries.filter(({ name }) => fitsHere(posix.basename(name), wanted));
    });
  }
  const wantsFolders = pattern.endsWith("/");
  return [...matches.filter(({ kind }) => kind === "folder" || !wantsFolders), ...closed].sort(inFolderOrder);
}

/** The order in which a walk comes to them. */
export function inFolderOrder(a: { readonly name: string }, b: { readonly name: string }): number {
  return compareText(a.name.replaceAll("/", "\0"), b.name.replaceAll("/", "\0"));
}

/** The paths on disk that a PATH stands for. One that exists stands for itself, whatever its name holds. */
export function pathsFor(given: string): string[] {
  const path = withHome(given);
  if (existsSync(path)) return [path];
  const { root } = parse(path);
  const names = withPosixSeparators(path.slice(root.length)).split("/");
  const first = names.findIndex(hasWildcard);
  if (first < 0) return [];
  const folder = join(root, ...names.slice(0, first));
  return matchesIn(new DiskTree(folder), names.slice(first).join("/")).map(({ name }) => join(folder, name));
}
