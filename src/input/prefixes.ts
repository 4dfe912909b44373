// Finds the files that have the bytes of another, or of its start. A file is read only as far as it is like another.
import { hash } from "node:crypto";
import { groupBy } from "../base/collections.js";
import { errorCode } from "../base/errors.js";
import { MIB } from "../base/limits.js";
import { sizeOf, storedBytes } from "./bytes.js";
import type { InputFile } from "./file.js";

/** What one or more files hold. */
export interface Content {
  /** The longest content of another file that this one starts with. */
  readonly start?: Content;
}

/** Files that are alike up to `offset`. */
interface Group {
  readonly files: readonly { readonly file: InputFile; readonly size: number }[];
  readonly offset: number;
  readonly start?: Content;
}

/** Most logs differ in their first line. */
const STEP_BYTES = { least: 512, most: MIB } as const;

/** A file that cannot be read is like no other, and its reader says why. */
function digestOf(file: InputFile, start: number, end: number): string {
  try {
    return hash("sha256", storedBytes(file.path, start, end), "base64");
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return file.key;
  }
}

/** Reads on in each file, no further than the shortest goes, and splits the group by what they hold. */
function split({ files, offset, start }: Group): Group[] {
  const step = Math.min(Math.max(STEP_BYTES.least, 3 * offset), STEP_BYTES.most);
  const end = files.reduce((least, { size }) => Math.min(least, size), offset + step);
  const alike = groupBy(files, ({ file }) => digestOf(file, offset, end));
  return Array.from(alike.values(), (same) => ({ files: same, offset: end, start }));
}

/** Files with equal bytes get one Content. */
export function contentsOf(all: readonly InputFile[]): Map<InputFile, Content> {
  const contents = new Map<InputFile, Content>();
  const pending: Group[] = [{ files: all.map((file) => ({ file, size: sizeOf(file) })), offset: 0 }];
  for (let group = pending.pop(); group; group = pending.pop()) {
    const { files, offset, start } = group;
    const content = { start };
    const longer = files.length > 1 ? files.filter(({ size }) => size > offset) : [];
    for (const { file, size } of files) if (size === offset || files.length === 1) contents.set(file, content);
    const rest = { files: longer, offset, start: longer.length < files.length && offset > 0 ? content : start };
    for (const part of longer.length > 0 ? split(rest) : []) pending.push(part);
  }
  return contents;
}
