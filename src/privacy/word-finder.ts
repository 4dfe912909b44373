// Finds any of many given texts in one pass, in any letter case.
import { getOrCreate } from "../base/collections.js";
import { endOfMatch, type Span } from "./spans.js";

/** The one capital whose small form is longer would shift all places after it. */
export const folded = (text: string): string => text.replaceAll("İ", "i").toLowerCase();

const WIDEST_START = 4;

function hashOf(text: string, start: number, width: number): number {
  let hash = 0;
  for (let index = start; index < start + width; index++) hash = (hash * 131 + text.charCodeAt(index)) & 0x3fffffff;
  return hash;
}

export interface Occurrence<Value> extends Span {
  readonly value: Value;
}

export class WordFinder<Value> {
  readonly #values = new Map<string, Value>();
  /** By the hash of the first few characters, from the longest word to the shortest. */
  readonly #lengths = new Map<number, number[]>();
  readonly #width: number;

  /** Of equal words, the first counts. */
  constructor(words: readonly (readonly [word: string, value: Value])[]) {
    this.#width = words.reduce((least, [word]) => Math.min(least, word.length), WIDEST_START);
    for (const [spelling, value] of words) {
      const word = folded(spelling);
      if (this.#values.has(word)) continue;
      this.#values.set(word, value);
      const lengths = getOrCreate(this.#lengths, hashOf(word, 0, this.#width), () => []);
      if (!lengths.includes(word.length)) lengths.push(word.length);
    }
    for (const lengths of this.#lengths.values()) lengths.sort((a, b) => b - a);
  }

  /** At each place, the longest word that `accepts` takes. Occurrences may overlap. */
  find(text: string, accepts: (occurrence: Occurrence<Value>) => boolean): Occurrence<Value>[] {
    const found: Occurrence<Value>[] = [];
    const lower = this.#values.size > 0 ? folded(text) : "";
    for (let start = 0; start + this.#width <= lower.length; start++) {
      const lengths = this.#lengths.get(hashOf(lower, start, this.#width));
      if (lengths === undefined) continue;
      for (const length of lengths) {
        const end = start + length;
        const value = end <= lower.length ? this.#values.get(lower.slice(start, end)) : undefined;
        if (value === undefined || !accepts({ start, end, value })) continue;
        found.push({ start, end, value });
        break;
      }
    }
    return found;
  }
}

/** No letter or digit stands before it, but that of an escape, a colour code or a flag such as `-p`. */
const START = /(?<![A-Za-z\d])|(?![A-Za-z\d])|(?<=\\[nrt]|\\u[\da-f]{4}|%[\dA-F]{2}|[[;]\d{0,3}m| -[A-Za-z])/y;
const END = /(?![A-Za-z\d])|(?<![A-Za-z\d])/y;
const CAMEL_HUMP = /(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|(?<=[A-Z])(?=[A-Z][a-z]|\d)/y;

const isAt = (pattern: RegExp, text: string, index: number): boolean => endOfMatch(pattern, text, index) >= 0;

export function isWholeWord(text: string, { start, end }: Span): boolean {
  return isAt(START, text, start) && isAt(END, text, end);
}

/** Also as a part of a name in code: `acme` in `AcmeClient` or `getAcme2`. */
export function isWordOfName(text: string, { start, end }: Span): boolean {
  const isHump = (index: number): boolean => isAt(CAMEL_HUMP, text, index);
  return (isAt(START, text, start) || isHump(start)) && (isAt(END, text, end) || isHump(end));
}
