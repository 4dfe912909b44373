// Private keys in PEM or PGP armour, also inside a JSON string, a diff or a listing with line numbers.
import type { Secret } from "./secret-kinds.js";
import { isStandIn } from "./stand-ins.js";

/** The end of "PRIVATE KEY": `indexOf` is fastest when the first letter is rare. */
const SEARCH_TEXT = "VATE KEY";
const OPENING = /(?<=(-----BEGIN [A-Z\d ]{0,20}PRI))VATE KEY(?: BLOCK)?-----/y;
const LONGEST_KEY = 16_384;
const SHORTEST_BODY = 64;

const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}`;
/** A backslash matches in only one way, or a run of `\\n` could backtrack billions of times. */
const GAP = String.raw`(?:\\{1,4}[nrt]|\\(?!\\{0,3}[nrt])|\d{1,6}[\t→|:]|\d{1,6}(?=\\t)|[\s"',>#|-]|\+(?=\s)){0,48}?`;
const BASE64 = String.raw`(?:[A-Za-z\d+/=]|\\/)`;
const NEXT_LINE = new RegExp(`${GAP}(?:${HEADER}|(?<!\\\\)(${BASE64}{40,}))`, "y");
const CLOSING = new RegExp(`(?:${GAP}${BASE64}{1,39}(?!${BASE64})){0,2}?${GAP}-----END [A-Z\\d ]{11,40}-----`, "y");

/** How much of `text` is a key's body and closing line; 0 if it holds no key. A key that was cut short counts. */
function keyLength(text: string): number {
  let body = "";
  let end = 0;
  NEXT_LINE.lastIndex = 0;
  for (let line = NEXT_LINE.exec(text); line; line = NEXT_LINE.exec(text)) {
    body += line[1] ?? "";
    end = NEXT_LINE.lastIndex;
  }
  // The fixed fields of a real key hold runs of zero bytes, which are `A`s.
  if (body.length < SHORTEST_BODY || isStandIn(body.slice(0, SHORTEST_BODY).replace(/A+/g, "A"))) return 0;
  CLOSING.lastIndex = end;
  return CLOSING.test(text) ? CLOSING.lastIndex : end;
}

export function addPrivateKeys(text: string, found: Secret[]): void {
  for (let mark = text.indexOf(SEARCH_TEXT); mark >= 0; mark = text.indexOf(SEARCH_TEXT, mark + 1)) {
    OPENING.lastIndex = mark;
    const opening = OPENING.exec(text)?.[1];
    if (opening === undefined) continue;
    const body = OPENING.lastIndex;
    const length = keyLength(text.slice(body, body + LONGEST_KEY));
    if (length > 0) found.push({ kind: "private-key", start: mark - opening.length, end: body + length });
  }
}
