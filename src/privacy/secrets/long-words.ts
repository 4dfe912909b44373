// Keys and tokens that a long word gives away by itself.
import { endOfMatch, type Span } from "../spans.js";
import { addJwts } from "./jwts.js";
import { LONGEST_SECRET, type Secret } from "./kinds.js";
import { addBarePrivateKey } from "./private-keys.js";
import { addProviderKeys } from "./provider-keys.js";
import { decodedText } from "./values.js";

/** A key may hold slashes, which end a long word. */
const BEFORE = /(?<=([\w+/.~-]{0,16385}))/y;
const AFTER = /[\w+/.~-]{0,65536}/y;
/** The end of `\n`, `\u003d`, `%20` or a terminal's colour code, which is no part of the word that follows. */
const ESCAPE_END = /(?<=\\)(?:[nrt]|u[\da-f]{4})|(?<=%)[\dA-F]{2}|(?<=[[;])\d{0,3}m|(?<=^|\n)[+-]|/y;
const PADDING = /={0,2}/y;
/** How twelve characters of base64 look if they spell ASCII. It settles nearly every word without decoding it. */
const SPELLS_ASCII = /^(?:[C-Za-f][A-Za-z\d][A-Za-z\d+/]{2}){3}.{12}/;

/** Gives the end of the run that holds the long word. `findInside` searches a text that was decoded. */
export function addKeysAround(
  text: string,
  { start: from, end: to }: Span,
  findInside: (text: string) => Secret[],
  found: Secret[],
): number {
  BEFORE.lastIndex = from;
  const start = endOfMatch(
    ESCAPE_END,
    text,
    from - (text[from - 1] === "/" ? (BEFORE.exec(text)?.[1]?.length ?? 0) : 0),
  );
  const end = text[to] === "/" ? endOfMatch(AFTER, text, to) : to;
  if (end - start > LONGEST_SECRET) return end;
  const word = text.slice(start, end);
  addProviderKeys(text, word, start, found);
  if (word.includes("eyJ")) addJwts(word, start, found);
  addBarePrivateKey(text, start, found);
  if (SPELLS_ASCII.test(word)) {
    // Kubernetes and Docker keep keys, addresses and whole files in base64.
    const padded = endOfMatch(PADDING, text, end);
    const [inner] = findInside(decodedText(text.slice(start, padded)) ?? "");
    if (inner) found.push({ kind: inner.kind, start, end: padded });
  }
  return end;
}
