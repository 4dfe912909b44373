// Finds long tokens by a rolling hash. Matching one word by word, from each place where it may start, would take
// quadratic time in repetitive text.
import { getOrCreate } from "../../../base/collections.js";
import { bareKey, mayJoin, startsBareNumber, startsWord, WORD } from "./words.js";

/** A token of up to this many characters, such as any id, is cheaper to match word by word. */
export const LONGEST_SHORT_TOKEN = 80;
/** A prime so small that the product of two hashes is exact. */
const MODULUS = 2 ** 26 - 5;
const BASE = 1_000_003;

/** Gives the hash of any stretch of the text in constant time. */
function hasherOf(text: string): (start: number, end: number) => number {
  const prefixes = new Int32Array(text.length + 1);
  const powers = new Int32Array(text.length + 1).fill(1);
  for (let at = 0; at < text.length; at++) {
    prefixes[at + 1] = ((prefixes[at] as number) * BASE + text.charCodeAt(at)) % MODULUS;
    powers[at + 1] = ((powers[at] as number) * BASE) % MODULUS;
  }
  return (start, end) => {
    const dropped = ((prefixes[start] as number) * (powers[end - start] as number)) % MODULUS;
    return ((prefixes[end] as number) - dropped + MODULUS) % MODULUS;
  };
}

/** Consecutive words that may be joined into one token, and the position of each in the text. */
interface Phrase {
  readonly words: string[];
  readonly indices: number[];
}

function* phrasesIn(text: string): Generator<Phrase, void> {
  let phrase: Phrase = { words: [], indices: [] };
  let end = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!mayJoin(phrase.words.at(-1) ?? "", text.slice(end, index), word)) {
      yield phrase;
      phrase = { words: [], indices: [] };
    }
    phrase.words.push(word);
    phrase.indices.push(index);
    end = index + word.length;
  }
  yield phrase;
}

export class LongTokenFinder {
  /** The lengths of the tokens, by the hash of their start. */
  readonly #lengths = new Map<number, Set<number>>();
  readonly #tokens = new Map<number, string[]>();

  constructor(tokens: readonly string[]) {
    for (const token of tokens) {
      const hashOf = hasherOf(token);
      getOrCreate(this.#lengths, hashOf(0, LONGEST_SHORT_TOKEN), () => new Set<number>()).add(token.length);
      getOrCreate(this.#tokens, hashOf(0, token.length), () => []).push(token);
    }
  }

  /** Adds the tokens that folded text holds to `found`. */
  find(text: string, found: Set<string>): void {
    if (this.#tokens.size === 0) return;
    const [bare, others] = [new Set<string>(), new Set<string>()];
    for (const { words, indices } of phrasesIn(text)) {
      const joined = words.join("");
      if (joined.length <= LONGEST_SHORT_TOKEN) continue;
      this.#visitHashHits(words, joined, (token, position, start) => {
        const index = indices[position] as number;
        const seen = startsBareNumber(text, index) ? bare : others;
        // A token that recurs is compared only until it is found.
        if (!seen.has(token) && startsWord(text, index) && joined.startsWith(token, start)) seen.add(token);
      });
    }
    for (const token of others) found.add(token);
    for (const token of bare) found.add(token).add(bareKey(token));
  }

  /** Visits each run of whole words that hashes as a token does, with its first word and its start in `joined`. */
  #visitHashHits(
    words: readonly string[],
    joined: string,
    visit: (token: string, position: number, start: number) => void,
  ): void {
    const hashOf = hasherOf(joined);
    const endsWord = new Uint8Array(joined.length + 1);
    const starts: number[] = [];
    let end = 0;
    for (const word of words) {
      if (end + LONGEST_SHORT_TOKEN < joined.length) starts.push(end);
      end += word.length;
      endsWord[end] = 1;
    }
    for (const [position, start] of starts.entries()) {
      for (const length of this.#lengths.get(hashOf(start, start + LONGEST_SHORT_TOKEN)) ?? []) {
        if (!endsWord[start + length]) continue;
        for (const token of this.#tokens.get(hashOf(start, start + length)) ?? [])
          if (token.length === length) visit(token, position, start);
      }
    }
  }
}
