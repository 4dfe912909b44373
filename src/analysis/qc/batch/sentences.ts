// A text as sentences of hashed words. Case, width and punctuation do not change the words.
import { normalized } from "../../../base/normalize.js";

/** A longer sentence is cut into pieces, at places that depend only on the words there. */
export const LONGEST_SENTENCE = 48;
const WORDS_IN_PIECE = 16;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const SPACED = /[\p{L}\p{N}\p{M}]/u;
/** Lines, labels and tags end one too. */
const ENDS = new Set(Array.from("\n:!?<>。", (mark) => mark.charCodeAt(0)));
const FULL_STOP = 0x2e;
/** The name of a container or a commit differs in each trial. All ids are one word, and so are the parts of a UUID. */
const ID = /^[0-9a-f]{4,}$/;
const ANY_ID = 2;

export interface Sentence {
  /** Of its words. Seen files store it, so it must not change. */
  readonly hash: number;
  /** Each is odd if it is a character of a script without spaces. */
  readonly words: readonly number[];
  /** Where it starts and ends in the normalised text. */
  readonly start: number;
  readonly end: number;
  readonly isPiece: boolean;
}

export function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export const pairOf = (first: number, second: number): number => mix(Math.imul(first, 0x9e3779b1) + second);

/** A script without spaces has no word boundaries to find, so each of its characters is a `word`. */
function kindOf(code: number): "letter" | "word" | "gap" {
  if (code < 0x80) return (code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39) ? "letter" : "gap";
  if (code >= 0x4e00 && code <= 0x9fff) return "word";
  const character = String.fromCodePoint(code);
  if (UNSPACED.test(character)) return "word";
  return SPACED.test(character) ? "letter" : "gap";
}

/** `starts` has the start of each word, and then the end of the sentence. */
function* piecesOf(words: readonly number[], starts: readonly number[]): Generator<Sentence, void> {
  const isPiece = words.length > LONGEST_SENTENCE;
  let [first, hash, previous] = [0, 1, 1];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as number;
    hash = pairOf(hash, word);
    const isCut = isPiece && pairOf(previous, word) % WORDS_IN_PIECE === 0;
    previous = word;
    if (!isCut && index < words.length - 1) continue;
    const [start, end] = [starts[first] as number, starts[index + 1] as number];
    yield { hash, words: isPiece ? words.slice(first, index + 1) : words, start, end, isPiece };
    [first, hash] = [index + 1, 1];
  }
}

function endsSentence(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code === FULL_STOP ? text.charCodeAt(index + 1) <= 0x20 : ENDS.has(code);
}

/** Adds the word that starts at `start`, and returns where it ends. */
function readLetters(text: string, start: number, words: number[], starts: number[]): number {
  let hash = 0x811c9dc5;
  let index = start;
  let hasDigit = false;
  for (let code = text.codePointAt(index) ?? 0; kindOf(code) === "letter"; code = text.codePointAt(index) ?? 0) {
    hash = Math.imul(hash ^ code, 0x01000193);
    hasDigit ||= code <= 0x39;
    index += code > 0xffff ? 2 : 1;
  }
  const word = hasDigit && ID.test(text.slice(start, index)) ? ANY_ID : (mix(hash) >> 2) << 1;
  if (word !== ANY_ID || words.at(-1) !== ANY_ID) {
    words.push(word);
    starts.push(start);
  }
  return index;
}

export function sentencesOf(given: string): Sentence[] {
  const text = `${normalized(given).toLowerCase()}\n`;
  const sentences: Sentence[] = [];
  let words: number[] = [];
  let starts: number[] = [];
  for (let index = 0; index < text.length; ) {
    const code = text.codePointAt(index) ?? 0;
    const kind = kindOf(code);
    if (kind === "letter") {
      index = readLetters(text, index, words, starts);
      continue;
    }
    if (kind === "word") {
      words.push((mix(code) >> 1) | 1);
      starts.push(index);
    } else if (words.length > 0 && endsSentence(text, index)) {
      starts.push(index + 1);
      for (const piece of piecesOf(words, starts)) sentences.push(piece);
      words = [];
      starts = [];
    }
    index += code > 0xffff ? 2 : 1;
  }
  return sentences;
}

/** The pairs of neighbouring words, in order. The first and the last word each make one more. */
export function pairsOf(sentences: readonly Sentence[]): number[] {
  const pairs: number[] = [];
  let previous = 1;
  for (const { words } of sentences) {
    for (const word of words) {
      pairs.push(pairOf(previous, word));
      previous = word;
    }
  }
  if (pairs.length > 0) pairs.push(pairOf(previous, 0));
  return pairs;
}

export const wordsIn = (sentences: readonly Sentence[]): number =>
  sentences.reduce((count, { words }) => count + words.length, 0);

/** What one word counts for in a phrase. A Chinese word takes about one and a half characters. */
export const weightOf = (word: number): number => (word & 1 ? 0.6 : 1);
