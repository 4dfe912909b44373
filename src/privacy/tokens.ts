// Every key and token is a long word, so the scan leaps over short words and looks closely only at long ones.
import { addJwts } from "./jwts.js";
import { followsName, namedKind } from "./named-secrets.js";
import { addProviderKeys } from "./provider-keys.js";
import type { Secret } from "./secret-kinds.js";

export const SHORTEST_TOKEN = 16;
/** A longer word is encoded data, such as an image. */
const LONGEST_TOKEN = 16_384;

const IN_WORD = new Uint8Array(0x10000);
for (let code = 0; code < 128; code++) IN_WORD[code] = Number(/[\w+/.-]/.test(String.fromCharCode(code)));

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

export function addTokens(text: string, found: Secret[]): void {
  const { length } = text;
  // No word that is still unseen starts before `start`.
  let start = 0;
  while (start + SHORTEST_TOKEN <= length) {
    let back = start + SHORTEST_TOKEN - 1;
    while (back >= start && IN_WORD[text.charCodeAt(back)] === 1) back--;
    if (back >= start) {
      start = back + 1;
      continue;
    }
    let end = start + SHORTEST_TOKEN;
    while (end < length && IN_WORD[text.charCodeAt(end)] === 1) end++;
    if (end - start <= LONGEST_TOKEN) addTokensOfWord(text, start, end, found);
    start = end + 1;
  }
}
