// A file that has one run in each line or in each item of a list, taken apart without a change to any row's text.
import { createHash } from "node:crypto";
import { InputError } from "../base/errors.js";
import type { Loc } from "../model/values.js";
import { textOf } from "./bytes.js";
import { InputFile } from "./file.js";
import { jsonLinesOf } from "./json-lines.js";
import { blocksOf, LINE_FEED } from "./lines.js";
import { delimitersOf } from "./pointer-line.js";
import { layoutOf } from "./records.js";
import { LoneFile } from "./tree.js";

type Piece = Buffer | string;

export interface Rows {
  /** The row of each run, in the order in which they were given. */
  readonly positions: readonly number[];
  /** The content with only these rows, as UTF-8. A piece is valid only until the next is asked for. */
  only(kept: ReadonlySet<number>): Iterable<Piece>;
  /** The rows of any file that is laid out like this one. */
  textsIn(file: InputFile): Iterable<Piece>;
}

/** With their line ends, and with any bytes that are not UTF-8. */
function* rawLinesOf(file: InputFile): Generator<Buffer, void> {
  for (const { bytes } of blocksOf(file)) {
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
      yield bytes.subarray(start, end);
    }
  }
}

/** A row goes by its first line, since one that was re-indented has several. */
function lineRows(file: InputFile, positions: readonly number[]): Rows | undefined {
  const starts = new Set(positions);
  for (const { loc, damage } of jsonLinesOf(file))
    if (damage === "too-long" || !starts.has(loc.line ?? 0)) return undefined;
  return {
    positions,
    *only(kept) {
      let [number, row] = [0, 0];
      for (const line of rawLinesOf(file)) {
        if (starts.has(++number)) row = number;
        if (kept.has(row)) yield line;
      }
    },
    textsIn: rawLinesOf,
  };
}

/** Each item keeps the white space before it. */
function listIn(file: InputFile, pointer: string): { before: string; items: string[]; after: string } {
  const text = textOf(file);
  const [opening = -1, ...ends] = delimitersOf(text, pointer);
  const items = ends.map((end, index) => text.slice((ends[index - 1] ?? opening) + 1, end).trimEnd());
  const end = (ends.at(-2) ?? opening) + 1 + (items.at(-1)?.length ?? 0);
  return { before: text.slice(0, opening + 1), items, after: text.slice(end) };
}

function listRows(file: InputFile, starts: readonly Loc[]): Rows | undefined {
  const places = starts.map(({ pointer = "" }) => /^(.*)\/(\d+)$/s.exec(pointer) ?? []);
  const pointer = places[0]?.[1];
  if (pointer === undefined || places.some(([, list]) => list !== pointer)) return undefined;
  const positions = places.map(([, , index]) => Number(index));
  const { before, items, after } = listIn(file, pointer);
  if (new Set(positions).size !== items.length) return undefined;
  return {
    positions,
    *only(kept) {
      yield before;
      for (const [index, item] of items.filter((_, row) => kept.has(row)).entries())
        yield index > 0 ? `,${item}` : item;
      yield after;
    },
    textsIn: (other) => listIn(other, pointer).items,
  };
}

/**
 * `starts` are the places at which all of the file's runs begin. Undefined unless a run begins in each row: otherwise
 * runs span rows, as in a store or among spans, and no row can be said to be one run's alone.
 */
export function rowsOf(file: InputFile, starts: readonly Loc[]): Rows | undefined {
  if (starts.some((loc) => loc.file !== file.label || loc.table !== undefined)) return undefined;
  const { kind } = layoutOf(file);
  if (kind === "document") return listRows(file, starts);
  const lines = starts.flatMap(({ line, pointer }) => (line === undefined || pointer ? [] : line));
  return kind === "lines" && lines.length === starts.length ? lineRows(file, lines) : undefined;
}

/** Whether the file at `path` has rows, and each is one of `file`. */
export function hasOnlyRowsOf(path: string, file: InputFile, rows: Rows): boolean {
  const digestsIn = (each: InputFile): string[] =>
    Array.from(rows.textsIn(each), (text) => createHash("sha256").update(text).digest("base64"));
  const known = new Set(digestsIn(file));
  try {
    const held = digestsIn(new InputFile(new LoneFile(path, file.name), file.name, path));
    return held.length > 0 && held.every((digest) => known.has(digest));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
