// Takes a regular expression apart into its structure, in RE2's syntax, and the tests of single characters.
import type { CharacterTests } from "./alphabet.js";
import { getOrCreate } from "./collections.js";

export const UNICODE_WORD = "\\p{L}\\p{N}_";
const LETTER = `[${UNICODE_WORD}]`;

/** Python's anchors, as JavaScript spells them. They are the only look-arounds that an outline can hold. */
export const PYTHON_ANCHORS = {
  start: "(?<![^])",
  end: "(?![^])",
  lastLineEnd: "(?=\\n?$)",
  boundary: `(?:(?<=${LETTER})(?!${LETTER})|(?<!${LETTER})(?=${LETTER}))`,
} as const;

export interface Outline extends CharacterTests {
  /** RE2's syntax, with a position in `atoms` for each character. */
  readonly pieces: readonly (string | number)[];
  /** How many pieces there would be with each count written out. Time and memory grow with it. */
  readonly size: number;
}

const COUNT = /^\{(\d+)(?:(,)(\d*))?\}/;
const REPEAT = /^(?:[*+?]|\{\d+(?:,\d*)?\})/;
/** Other look-arounds, groups with flags, back-references, and the escapes whose meaning depends on their context. */
const BEYOND_RE2 = /^(?:\(\?|\\[1-9kc]|\\0\d)$/;
const TOKEN =
  /\[(?:\\.|[^\\\]]){0,65536}\]|\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|0\d|.)|\(\?(?::|<[^=!>][^>]{0,256}>)?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./sy;
/** What is one character only under the `u` flag. */
const UNICODE_TOKEN =
  /\\[pPu]\{[\w=]+\}|\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|[\ud800-\udbff][\udc00-\udfff]/y;

function* tokensOf({ source, unicode }: RegExp, anchors: readonly string[]): Generator<string> {
  for (let at = 0; at < source.length; ) {
    TOKEN.lastIndex = UNICODE_TOKEN.lastIndex = at;
    const anchor = anchors.find((each) => source.startsWith(each, at));
    const token = anchor ?? ((unicode && UNICODE_TOKEN.exec(source)) || TOKEN.exec(source))?.[0] ?? source.slice(at);
    yield token;
    at += token.length;
  }
}

function anchorsOf({ multiline, unicode }: RegExp): ReadonlyMap<string, string> {
  const anchors = new Map([
    ["^", multiline ? "(?m:^)" : "\\A"],
    ["$", multiline ? "(?m:$)" : "\\z"],
    ["\\b", "\\b"],
    ["\\B", "\\B"],
    [PYTHON_ANCHORS.start, "\\A"],
    [PYTHON_ANCHORS.end, "\\z"],
  ]);
  if (!multiline) anchors.set(PYTHON_ANCHORS.lastLineEnd, "(?m:$)");
  return unicode ? anchors.set(PYTHON_ANCHORS.boundary, "\\b") : anchors;
}

/** Whether a repeat is lazy changes what it captures, and not whether there is a match. */
function repeatOf(token: string): { readonly piece: string; readonly copies: number } {
  const [, least, comma = "", most = ""] = COUNT.exec(token) ?? [];
  if (least === undefined) return { piece: token.charAt(0), copies: 1 };
  // RE2 would take a count with a leading zero for text.
  return { piece: `{${BigInt(least)}${comma}${most && BigInt(most)}}`, copies: Math.max(1, Number(most || least)) };
}

/** Undefined where the pattern needs more than RE2 has. */
export function outlineOf(pattern: RegExp): Outline | undefined {
  const anchors = anchorsOf(pattern);
  const tokens = [...tokensOf(pattern, [...anchors.keys()])];
  const hasUnicodeWords = tokens.includes(PYTHON_ANCHORS.boundary);
  // A bare bracket is left of a class too long to be one token.
  if (tokens.some((token) => BEYOND_RE2.test(token) || token === "[")) return undefined;
  if (hasUnicodeWords && (tokens.includes("\\b") || tokens.includes("\\B"))) return undefined;
  const atoms = new Map<string, number>();
  const sizesAtOpenGroups: number[] = [];
  let [size, lastSize] = [0, 0];
  const pieces = tokens.map((token): string | number => {
    if (REPEAT.test(token)) {
      const { piece, copies } = repeatOf(token);
      size += lastSize * (copies - 1);
      return piece;
    }
    size++;
    lastSize = token === ")" ? size - (sizesAtOpenGroups.pop() ?? 0) : 1;
    if (token === ")" || token === "|") return token;
    if (anchors.has(token)) return `(?:${anchors.get(token)})`;
    if (!token.startsWith("(")) return getOrCreate(atoms, token, () => atoms.size);
    sizesAtOpenGroups.push(size);
    return "(?:";
  });
  return { pieces, size, atoms: [...atoms.keys()], word: hasUnicodeWords ? LETTER : "\\w", flags: pattern.flags };
}
