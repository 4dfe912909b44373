// Every key and token is a long word, so the scan leaps over short words and looks closely only at long ones.
import { endianness } from "node:os";
import { addJwts } from "./jwts.js";
import { followsName, namedKind } from "./named-secrets.js";
import { addProviderKeys } from "./provider-keys.js";
import type { Secret } from "./secret-kinds.js";

export const SHORTEST_TOKEN = 16;
/** A longer word is encoded data, such as an image. */
const LONGEST_TOKEN = 16_384;

/** What a character adds to the odds that its word is random. It is 0 for those that end a word. */
const SCORES = new Uint8Array(0x10000)
  .fill(1, 0x61, 0x7b) // a to z
  .fill(5, 0x41, 0x5b) // A to Z
  .fill(16, 0x30, 0x3a); // 0 to 9
for (const sign of "_+/.-") SCORES[sign.charCodeAt(0)] = 1;
/** SiliconFlow's keys, which are small letters alone, just reach it. */
const TOKEN_SCORE = 51;
const BIG_ENDIAN = endianness() === "BE";

/** The end of `\n`, `\u003d`, `%20` or a terminal's colour code, which is no part of the word that follows. */
const ESCAPE_END = /(?<=\\)(?:[nrt]|u[\da-f]{4})|(?<=%)[\dA-F]{2}|(?<=[[;])\d{0,3}m|(?<=^|\n)[+-]|/y;
const DOT = 0x2e;
const EQUALS = 0x3d;

function addTokensOfWord(text: string, from: number, to: number, found: Secret[]): void {
  ESCAPE_END.lastIndex = from;
  ESCAPE_END.test(text);
  const start = ESCAPE_END.lastIndex;
  const word = text.slice(start, to);
  const before = found.length;
  addProviderKeys(text, word, start, found);
  if (word.includes("eyJ")) addJwts(word, start, found);
  if (!followsName(text, start)) return;

  let end = to;
  while (text.charCodeAt(end - 1) === DOT) end--;
  if (found[before]?.start === start && found[before]?.end === end) return;
  while (end < to + 2 && text.charCodeAt(end) === EQUALS) end++;
  const kind = end - start >= SHORTEST_TOKEN ? namedKind(text, start, end) : undefined;
  if (kind) found.push({ kind, start, end });
}

const SCRATCH = new Uint16Array(0x10000);
const SCRATCH_BYTES = Buffer.from(SCRATCH.buffer);

/** A typed array is read twice as fast as a string, which has many layouts in V8. Valid until the next call. */
function codesOf(text: string): Uint16Array {
  const codes = text.length <= SCRATCH.length ? SCRATCH : new Uint16Array(text.length);
  const bytes = codes === SCRATCH ? SCRATCH_BYTES : Buffer.from(codes.buffer);
  const size = bytes.write(text, "utf16le");
  if (BIG_ENDIAN) bytes.subarray(0, size).swap16();
  return codes;
}

/** Most long words are names and paths, and score too little to be worth a pattern. */
function mayHoldToken(codes: Uint16Array, start: number, end: number): boolean {
  let score = 0;
  for (let index = start; index < end && score < TOKEN_SCORE; index++)
    score += SCORES[codes[index] as number] as number;
  return score >= TOKEN_SCORE && end - start <= LONGEST_TOKEN;
}

export function addTokens(text: string, found: Secret[]): void {
  const { length } = text;
  const codes = codesOf(text);
  // No word that is still unseen starts before `start`.
  let start = 0;
  while (start + SHORTEST_TOKEN <= length) {
    let back = start + SHORTEST_TOKEN - 1;
    while (back >= start && SCORES[codes[back] as number] !== 0) back--;
    if (back >= start) {
      start = back + 1;
      continue;
    }
    let end = start + SHORTEST_TOKEN;
    while (end < length && SCORES[codes[end] as number] !== 0) end++;
    if (mayHoldToken(codes, start, end)) addTokensOfWord(text, start, end, found);
    start = end + 1;
  }
}
