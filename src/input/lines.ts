import { isUtf8 } from "node:buffer";
import { LIMITS } from "../base/limits.js";
import { chunksOf } from "./bytes.js";
import type { InputFile } from "./file.js";

export interface Line {
  /** Without its line end. Bytes that are not UTF-8 are replaced, and a line that is too long is empty. */
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
  /** False for a last line that has no line end. */
  readonly ended: boolean;
  readonly damage?: "not-utf8" | "too-long";
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const BYTE_ORDER_MARK = 0xfeff;

function decode(bytes: Buffer, start: number, end: number): string {
  const text = bytes.toString("utf8", start, end > start && bytes[end - 1] === CARRIAGE_RETURN ? end - 1 : end);
  // Files that were joined with `cat` have a mark at the start of each.
  return text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text;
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

  close(number: number, ended: boolean): Line {
    const bytes = Buffer.concat(this.#pieces);
    const tooLong = this.size > LIMITS.lineBytes;
    this.#pieces = [];
    this.size = 0;
    if (tooLong) return { text: "", number, ended, damage: "too-long" };
    return { text: decode(bytes, 0, bytes.length), number, ended, damage: isUtf8(bytes) ? undefined : "not-utf8" };
  }
}

/** Streams a file's lines. Only a line feed ends one: U+2028 and its kin are legal inside JSON strings. */
export function* linesOf(file: InputFile): Generator<Line, void> {
  const open = new OpenLine();
  let number = 0;
  for (const chunk of chunksOf(file)) {
    const lastEnd = chunk.lastIndexOf(LINE_FEED);
    let start = 0;
    if (lastEnd >= 0 && open.size > 0) {
      start = chunk.indexOf(LINE_FEED) + 1;
      open.add(chunk.subarray(0, start - 1));
      yield open.close(++number, true);
    }
    const allValid = isUtf8(chunk.subarray(start, lastEnd + 1));
    while (start <= lastEnd) {
      const end = chunk.indexOf(LINE_FEED, start);
      const damage = allValid || isUtf8(chunk.subarray(start, end)) ? undefined : "not-utf8";
      yield { text: decode(chunk, start, end), number: ++number, ended: true, damage };
      start = end + 1;
    }
    open.add(chunk.subarray(start));
  }
  if (open.size > 0) yield open.close(++number, false);
}
