// Whether two results say the same.
import { canonicalJson } from "../../base/json.js";
import type { Result } from "./thread.js";

const AMOUNT = String.raw`\d{1,9}(?:\.\d{1,9})?`;
const UNIT = "[nuµμm]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?";
const TIMES = new RegExp(
  [
    // A clock time, which is no part of a longer run such as `a.ts:10:20:30`.
    String.raw`(?:\d{4}-\d\d-\d\d[T ]|(?<![\w.]|\w:))[0-2]?\d:[0-5]\d:[0-5]\d(?:[.,]\d{1,9})?(?!:?\d)`,
    String.raw`(?<![\w.])(?:\d{1,4}[hm] ?){0,2}${AMOUNT} ?(?:(?:${UNIT})\b|毫?秒|分钟)`,
    String.raw`\b(?:duration|elapsed|took|wall_?time)\w{0,16}"?[:=] ?${AMOUNT}(?: ?(?:${UNIT})\b)?`,
  ].join("|"),
  "g",
);

/** The text with a NUL for each duration and clock time. */
export function maskTimes(text: string): string {
  return text.replace(TIMES, "\0");
}

function textOf({ part, value }: Result): string {
  return typeof value === "object" ? canonicalJson(value) : (part.content ?? "");
}

function sameMarks({ part: a }: Result, { part: b }: Result): boolean {
  return (
    a.isError === b.isError && a.failure === b.failure && a.exitCode === b.exitCode && a.httpStatus === b.httpStatus
  );
}

/** Whether two results have the same marks and the very same content. */
export function identicalResults(a: Result, b: Result): boolean {
  return sameMarks(a, b) && textOf(a) === textOf(b);
}

/** Whether two results differ in nothing but durations and clock times. */
export function sameResult(a: Result, b: Result): boolean {
  if (!sameMarks(a, b)) return false;
  const [first, second] = [textOf(a), textOf(b)];
  if (first === second) return true;
  const masked = maskTimes(first);
  // Where a time is all that a result says, it is the answer.
  return /\p{L}{2}/u.test(masked) && masked === maskTimes(second);
}
