import { isUtf8 } from "node:buffer";
import { LIMITS } from "../base/limits.js";
import { chunksOf } from "./bytes.js";
import { BrokenStreamError } from "./decoders/errors.js";
import type { InputFile } from "./file.js";

export interface Line {
  /** Without its line end. Bytes that are not UTF-8 are replaced, and a line that is too long is empty. */
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
  /** False for a last line that has no line end. */
  readonly ended: boolean;
  readonly damage?: "not-utf8" | "too-long" | "cut-off";
}

/** Whole lines, valid only until the next block is asked for. With `damage`, it is what remains of one line. */
export interface LineBlock {
  readonly bytes: Buffer;
  readonly damage?: "too-long" | "cut-off";
}

export const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** The start of a line whose end lies in a later chunk. */
class PartialLine {
  #pieces: Buffer[] = [];
  size = 0;

  add(piece: Buffer): void {
    this.size += piece.length;
    if (this.size > LIMITS.lineBytes) this.#pieces = [];
    else if (piece.length > 0) this.#pieces.push(Buffer.from(piece));
  }

  /** `rest` is the end of the line, with its line feed. */
  close(rest: Buffer = Buffer.alloc(0)): LineBlock {
    const isTooLong = this.size + Math.max(rest.length - 1, 0) > LIMITS.lineBytes;
    const bytes = Buffer.concat(isTooLong ? [rest.subarray(-1)] : [...this.#pieces, rest]);
    this.#pieces = [];
    this.size = 0;
    return { bytes, damage: isTooLong ? "too-long" : undefined };
  }
}

/** Streams a file, cut only where lines end. Only a line feed ends one: U+2028 and its kin are legal in JSON strings. */
export function* blocksOf(file: InputFile): Generator<LineBlock, void> {
  const partial = new PartialLine();
  try {
    for (const chunk of chunksOf(file)) {
      const end = chunk.lastIndexOf(LINE_FEED) + 1;
      let start = 0;
      if (end > 0 && partial.size > 0) {
        start = chunk.indexOf(LINE_FEED) + 1;
        yield partial.close(chunk.subarray(0, start));
      }
      if (start < end) yield { bytes: chunk.subarray(start, end), damage: undefined };
      partial.add(chunk.subarray(end));
    }
    if (partial.size > 0) yield partial.close();
  } catch (error) {
    if (!(error instanceof BrokenStreamError)) throw error;
    yield { ...partial.close(), damage: "cut-off" };
  }
}

// It drops a byte order mark, which files that were joined with `cat` have at the start of each.
const utf8 = new TextDecoder();

/** `before` is the number of lines that came before the block. */
export function* linesIn({ bytes, damage }: LineBlock, before: number): Generator<Line, void> {
  let number = before;
  let start = 0;
  do {
    const feed = bytes.indexOf(LINE_FEED, start);
    const end = feed < 0 ? bytes.length : feed;
    const line = bytes.subarray(start, bytes[end - 1] === CARRIAGE_RETURN ? end - 1 : end);
    const text = utf8.decode(line);
    yield { text, number: ++number, ended: feed >= 0, damage: damage ?? (isUtf8(line) ? undefined : "not-utf8") };
    start = end + 1;
  } while (start < bytes.length);
}

export function* linesOf(file: InputFile): Generator<Line, void> {
  let number = 0;
  for (const block of blocksOf(file)) {
    for (const line of linesIn(block, number)) {
      number = line.number;
      yield line;
    }
  }
}
