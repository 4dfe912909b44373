import { isAscii, isUtf8, transcode } from "node:buffer";
import { LIMITS } from "../base/limits.js";
import { chunksOf } from "./bytes.js";
import { BrokenStreamError } from "./compression.js";
import type { InputFile } from "./file.js";
import type { Thinner } from "./thin.js";

export interface Line {
  /** Without its line end. Bytes that are not UTF-8 are replaced, and a line that is too long is empty. */
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
  /** False for a last line that has no line end. */
  readonly ended: boolean;
  readonly damage?: "not-utf8" | "too-long" | "cut-off";
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const BYTE_ORDER_MARK = 0xfeff;

function decode(bytes: Buffer, valid: boolean): string {
  if (isAscii(bytes)) return bytes.toString("latin1");
  // `transcode` takes half the time of `toString`, and accepts only valid bytes.
  const text = valid ? transcode(bytes, "utf8", "utf16le").toString("utf16le") : bytes.toString();
  // Files that were joined with `cat` have a mark at the start of each.
  return text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text;
}

function toLine(line: Buffer, number: number, ended: boolean, thin?: Thinner, valid = isUtf8(line)): Line {
  const bytes = line[line.length - 1] === CARRIAGE_RETURN ? line.subarray(0, -1) : line;
  return {
    text: decode(thin && valid ? thin(bytes) : bytes, valid),
    number,
    ended,
    damage: valid ? undefined : "not-utf8",
  };
}

/** The start of a line whose end lies in a later chunk. */
class OpenLine {
  #pieces: Buffer[] = [];
  size = 0;

  add(piece: Buffer): void {
    this.size += piece.length;
    if (this.size > LIMITS.lineBytes) this.#pieces = [];
    else if (piece.length > 0) this.#pieces.push(Buffer.from(piece));
  }

  close(number: number, ended: boolean, thin?: Thinner): Line {
    const bytes = Buffer.concat(this.#pieces);
    const tooLong = this.size > LIMITS.lineBytes;
    this.#pieces = [];
    this.size = 0;
    return tooLong ? { text: "", number, ended, damage: "too-long" } : toLine(bytes, number, ended, thin);
  }
}

/** The file's chunks, and then undefined if its compressed data broke off. */
function* chunksUntilBreak(file: InputFile): Generator<Buffer | undefined, void> {
  try {
    yield* chunksOf(file);
  } catch (error) {
    if (!(error instanceof BrokenStreamError)) throw error;
    yield undefined;
  }
}

/** Streams a file's lines. Only a line feed ends one: U+2028 and its kin are legal inside JSON strings. */
export function* linesOf(file: InputFile, thin?: Thinner): Generator<Line, void> {
  const open = new OpenLine();
  let number = 0;
  for (const chunk of chunksUntilBreak(file)) {
    if (!chunk) {
      yield { ...open.close(++number, false), damage: "cut-off" };
      return;
    }
    const lastEnd = chunk.lastIndexOf(LINE_FEED);
    let start = 0;
    if (lastEnd >= 0 && open.size > 0) {
      start = chunk.indexOf(LINE_FEED) + 1;
      open.add(chunk.subarray(0, start - 1));
      yield open.close(++number, true, thin);
    }
    const allValid = isUtf8(chunk.subarray(start, lastEnd + 1));
    while (start <= lastEnd) {
      const end = chunk.indexOf(LINE_FEED, start);
      yield toLine(chunk.subarray(start, end), ++number, true, thin, allValid || undefined);
      start = end + 1;
    }
    open.add(chunk.subarray(start));
  }
  if (open.size > 0) yield open.close(++number, false);
}
