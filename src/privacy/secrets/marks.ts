// Finds the few places in a text that are worth a pattern: keywords, and long words that may be random.
// All text passes through here, so wasm/marks.ts does it, many times as fast as regular expressions do.
import { compareText } from "../../base/collections.js";
import { type Global, instantiate } from "../../base/web-assembly.js";
import { literalPattern } from "../../base/words.js";

/** A keyword, or a long word with its end. */
export type Mark =
  { readonly start: number; readonly keyword: string } | { readonly start: number; readonly end: number };

interface Exports extends Readonly<Record<"KEYWORDS" | "SLOT" | "INPUT" | "INPUT_LENGTH" | "MARKS", Global>> {
  readonly hasChinese: Global;
  readonly memory: { readonly buffer: ArrayBuffer };
  prepare(count: number): void;
  scan(length: number): number;
}

/** A longer word is encoded data, such as an image. */
const LONG_WORD = String.raw`(?<![\w+.~-])[\w+.~-]{16,16384}(?![\w+.~-])`;
const WORD_HERE = new RegExp(LONG_WORD, "y");
const ANY_WORD = new RegExp(LONG_WORD, "g");
/** A mark needs no more of the text after its start. */
const OVERLAP = 64;

const BREAK = "(?:(?<![A-Za-z])|(?![A-Za-z])|(?<=[a-z])(?=[A-Z]))";

type Scanner = (text: string) => Mark[];

/** Of two at one place, the longer counts. */
function inOrder(keywords: readonly string[]): [latin: string[], chinese: RegExp] {
  const sorted = keywords.toSorted((a, b) => compareText(b, a));
  const isLatin = (keyword: string): boolean => keyword < "\x80";
  return [sorted.filter(isLatin), new RegExp(sorted.filter((keyword) => !isLatin(keyword)).join("|"), "g")];
}

function keywordsIn(text: string, pattern: RegExp): Mark[] {
  return Array.from(text.matchAll(pattern), ({ index: start, 0: whole, 1: found = whole }) => ({
    start,
    keyword: found.toLowerCase(),
  }));
}

/** Where WebAssembly cannot start. It gives the same marks. */
export function patternScanner(keywords: readonly string[]): Scanner {
  const [latin, chinese] = inOrder(keywords);
  const sources = latin.map((keyword) => {
    const source = literalPattern(keyword).replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
    return `${keyword.length === 2 ? BREAK : ""}${source}${/^[a-z]/.test(keyword) ? `(?=[sS]?${BREAK})` : ""}`;
  });
  const anyLatin = new RegExp(`(?=(${sources.join("|")}))`, "g");
  const scoreOf = (word: string): number => word.replace(/[A-Z]/g, "aaaaa").replace(/\d/g, "a".repeat(16)).length;
  return (text) => [
    ...[...text.matchAll(ANY_WORD)]
      .filter(([word]) => scoreOf(word.slice(0, OVERLAP)) >= 51)
      .map(({ index: start, 0: word }) => ({ start, end: start + word.length })),
    ...keywordsIn(text, anyLatin),
    ...keywordsIn(text, chinese),
  ];
}

/**
 * Keywords are given in small letters, and found in any case. One that starts with a letter must end a word or a part
 * of a name, but for a plural's `s`. One of two letters must start it too.
 */
export function createScanner(keywords: readonly string[]): Scanner {
  const wasm = instantiate<Exports>("marks");
  if (!wasm) return patternScanner(keywords);
  const [latin, chinese] = inOrder(keywords);
  const memory = Buffer.from(wasm.memory.buffer);
  const found = new DataView(wasm.memory.buffer, wasm.MARKS.value);
  const [input, step] = [wasm.INPUT.value, wasm.INPUT_LENGTH.value - OVERLAP];
  for (const [number, keyword] of latin.entries())
    memory.write(String.fromCharCode(keyword.length) + keyword, wasm.KEYWORDS.value + number * wasm.SLOT.value);
  wasm.prepare(latin.length);

  /** Gives whether the piece at `offset` holds Chinese. */
  const addMarks = (text: string, offset: number, marks: Mark[]): boolean => {
    const from = Math.max(0, offset - 1);
    const piece = text.length <= step ? text : text.slice(from, from + step + OVERLAP);
    memory.write(piece, input, "utf16le");
    const count = wasm.scan(piece.length);
    for (let index = 0; index < count; index++) {
      const mark = found.getInt32(4 * index, true);
      const [start, number] = [from + (mark >> 8), mark & 0xff];
      if (start < offset || start >= offset + step) continue;
      if (number > 0) marks.push({ start, keyword: latin[number - 1] as string });
      else {
        WORD_HERE.lastIndex = start;
        if (WORD_HERE.test(text)) marks.push({ start, end: WORD_HERE.lastIndex });
      }
    }
    return wasm.hasChinese.value !== 0;
  };

  return (text) => {
    const marks: Mark[] = [];
    let hasChinese = false;
    for (let offset = 0; offset < text.length; offset += step) if (addMarks(text, offset, marks)) hasChinese = true;
    return hasChinese ? marks.concat(keywordsIn(text, chinese)) : marks;
  };
}
