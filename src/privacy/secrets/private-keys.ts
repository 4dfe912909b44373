// Private keys in PEM or PGP armour, also inside a JSON string, a diff or a listing with line numbers.
import { isStandIn } from "../stand-ins.js";
import { isDummy } from "./dummies.js";
import { type Finder, LONGEST_SECRET, type Secret } from "./kinds.js";

const OPENING = /(?<=(-----BEGIN [A-Z\d ]{0,20}PRI))VATE KEY(?: BLOCK)?-----/y;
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
  let firstLine = "";
  let end = 0;
  NEXT_LINE.lastIndex = 0;
  for (let line = NEXT_LINE.exec(text); line; line = NEXT_LINE.exec(text)) {
    body += line[1] ?? "";
    firstLine ||= body;
    end = NEXT_LINE.lastIndex;
  }
  if (body.length < SHORTEST_BODY || isDummy(body.slice(0, SHORTEST_BODY)) || isStandIn(firstLine)) return 0;
  CLOSING.lastIndex = end;
  return CLOSING.test(text) ? CLOSING.lastIndex : end;
}

const LAST_LINES =
  /(?<=(?:^|[\n\t→])((?:[A-Za-z\d+/]{40,80}\r?\n){1,100}(?:[A-Za-z\d+/=]{1,80}\r?\n)?)-----END [A-Z\d ]{0,20}PRI)/dy;

/** What `tail` prints of a key has no opening line. */
function addEndOfKey(text: string, mark: number, found: Secret[]): undefined {
  LAST_LINES.lastIndex = mark;
  const [start, end] = LAST_LINES.exec(text)?.indices?.[1] ?? [0, 0];
  const [firstLine = ""] = text.slice(start, end).split(/\s/, 1);
  if (firstLine !== "" && !isDummy(firstLine) && !isStandIn(firstLine)) found.push({ kind: "private-key", start, end });
}

export const armouredKeys: Finder = {
  keywords: ["vate key"],
  add(text, at, found) {
    OPENING.lastIndex = at;
    const opening = OPENING.exec(text)?.[1];
    if (opening === undefined) return addEndOfKey(text, at, found);
    const body = OPENING.lastIndex;
    const length = keyLength(text.slice(body, body + LONGEST_SECRET));
    if (length > 0) found.push({ kind: "private-key", start: at - opening.length, end: body + length });
  },
};

/** The start of an RSA key in PKCS #8 or #1, or PuTTY's heading. Alipay and Java's settings hold such keys without armour. */
const BARE_KEY =
  /(?:MII[A-Za-z\d+/]{3}IBA(?:DANBgkqhkiG9w0BAQEFAASC|AKCA[QYg]EA|AKBgQ)|(?<=Private-Lines: \d{1,2}\r?\n))[A-Za-z\d+/]{24,8192}(?:\r?\n[A-Za-z\d+/]{20,80}){0,100}={0,2}/y;

export function addBarePrivateKey(text: string, start: number, found: Secret[]): void {
  BARE_KEY.lastIndex = start;
  const key = BARE_KEY.exec(text)?.[0];
  if (key && !isDummy(key.slice(32))) found.push({ kind: "private-key", start, end: start + key.length });
}

const PRIVATE_MEMBER = /(?<=["'])(?:[dkpq]|d[pq]|qi)\\{0,7}["']: ?\\{0,7}["']([\w-]{32,2048})/dg;
const WEB_KEY_REACH = 4096;

/** The members of a JSON Web Key that a public one lacks. They may stand on either side of its type. */
export const webKeys: Finder = {
  keywords: ["kty"],
  add(text, at, found) {
    const offset = Math.max(0, at - WEB_KEY_REACH);
    const [before, after] = [text.slice(offset, at), text.slice(at, at + WEB_KEY_REACH)];
    if (!/^kty\\{0,7}["']: ?\\{0,7}["'](?:RSA|EC|OKP|oct)/.test(after)) return undefined;
    for (const { 1: value = "", indices } of (before + after).matchAll(PRIVATE_MEMBER)) {
      const [start, end] = indices?.[1] ?? [0, 0];
      if (!isDummy(value)) found.push({ kind: "private-key", start: offset + start, end: offset + end });
    }
    return at + WEB_KEY_REACH / 8;
  },
};

/** A run of base64 in a key that is no line number, and no word of its armour or its headers. */
const KEY_LINE =
  /-----[A-Z\d ]{1,48}-----|[A-Z][A-Za-z-]{1,12}: [^\n\\]{1,80}|\\[nrt]|\d{1,6}(?![A-Za-z\d+/=])|((?:[A-Za-z\d+/]|\\\/){4,16384})/g;

/** Changes the lines of a key, and leaves what a file or a tool put around them. */
export function mapKeyLines(key: string, change: (line: string) => string): string {
  if (!/[\s\\]/.test(key)) return change(key);
  return key.replace(KEY_LINE, (whole, line?: string) => (line === undefined ? whole : change(line)));
}

export function keyLinesOf(key: string): string[] {
  const lines: string[] = [];
  mapKeyLines(key, (line) => {
    lines.push(line);
    return line;
  });
  return lines;
}
