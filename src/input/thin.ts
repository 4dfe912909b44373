import { LIMITS } from "../base/limits.js";
import { CLOSE_OBJECT, INVALID, JsonBytes } from "./json-bytes.js";

/** Shorter lines are parsed sooner than they are thinned. */
const WORTH_THINNING = 1500;
const LONGEST_KEPT_MEMBER = 120;

/** Two levels are the record and the field. */
const LEVELS = LIMITS.nesting - 2;

/** Takes a line's bytes, and gives those that are to be parsed. */
export type Thinner = (line: Buffer) => Buffer;

/**
 * Some agents store a second copy of each result, which can be half of a file. This drops the long members of the
 * object under a record's `field` before the line is decoded. What is dropped is checked first, and any line that
 * is in doubt passes unchanged, so a line is damaged after thinning exactly when it was before.
 */
export function thinning(field: string): Thinner {
  const opening = Buffer.from(`,${JSON.stringify(field)}:{`);
  return (line) => {
    const found = line.length < WORTH_THINNING ? -1 : line.indexOf(opening);
    if (found < 0) return line;
    const json = new JsonBytes(line);
    const start = found + opening.length;
    const kept: number[] = [];
    let end = start - 1;
    do {
      const from = end + 1;
      end = json.member(from, LEVELS);
      if (end - from <= LONGEST_KEPT_MEMBER) kept.push(from, end);
    } while (json.continues(end));
    if (end === INVALID || line[end] !== CLOSE_OBJECT) return line;
    // The field is the record's own, and not one of that name further in, if only members follow it.
    let last = end + 1;
    while (json.continues(last)) last = json.member(last + 1, LEVELS);
    if (last !== line.length - 1 || line[last] !== CLOSE_OBJECT) return line;
    return closeUp(line, start, kept, end);
  };
}

/** Moves the kept members and the rest of the line up to `start`, in place. */
function closeUp(line: Buffer, start: number, kept: readonly number[], rest: number): Buffer {
  let size = start;
  for (let index = 0; index < kept.length; index += 2) {
    // Every member but the first brings the comma before it.
    const from = (kept[index] as number) - (size > start ? 1 : 0);
    const to = kept[index + 1] as number;
    line.copyWithin(size, from, to);
    size += to - from;
  }
  line.copyWithin(size, rest);
  return line.subarray(0, size + line.length - rest);
}
