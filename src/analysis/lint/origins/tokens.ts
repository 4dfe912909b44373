import { normalized } from "../../../base/normalize.js";
import { LONGEST_SHORT_TOKEN, LongTokenFinder } from "./long-tokens.js";
import { bareKey, isAlphanumeric, mayJoin, startsBareNumber, startsWord, WIDEST_GAP, WORD } from "./words.js";

export const fold = (text: string): string => normalized(text).toLowerCase();

/** The letters and digits of folded text. With the `u` flag a run needs a bound, or it can overflow the stack. */
export const compact = (folded: string): string => folded.replace(/[^\p{L}\p{N}]{1,65536}/gu, "");

/** Up to this many tokens, searching for them costs less than looking up every word of the text. */
const FEW_TOKENS = 24;
/** How much of a token is searched for, or indexed, before the rest is compared. */
const MAX_PREFIX = 24;
const NEXT_WORD = /([^\p{L}\p{N}]{0,4})([a-z0-9]{1,65536}|[\p{L}\p{N}])/uy;

/** A gap must not match the next character, or a repetitive token could match in exponentially many ways. */
function needleOf(token: string): string {
  const [first = "", ...others] = [...token].slice(0, MAX_PREFIX);
  const gapBefore = (next: string): string => (isAlphanumeric(next) ? "[^a-z0-9]" : `(?:(?!${next})[^a-z0-9])`);
  return first + others.map((next) => `${gapBefore(next)}{0,${WIDEST_GAP}}${next}`).join("");
}

export class TokenFinder {
  readonly #tokens: ReadonlySet<string>;
  readonly #prefixes = new Set<string>();
  /** For each full-length prefix, the length of the longest token that starts with it. */
  readonly #longest = new Map<string, number>();
  readonly #starts: RegExp;
  readonly #long: LongTokenFinder;

  constructor(all: ReadonlySet<string>) {
    const tokens = [...all].filter(({ length }) => length <= LONGEST_SHORT_TOKEN);
    this.#tokens = new Set(tokens);
    this.#long = new LongTokenFinder([...all].filter(({ length }) => length > LONGEST_SHORT_TOKEN));
    for (const token of tokens) {
      const prefix = token.slice(0, MAX_PREFIX);
      for (let end = prefix.length; end > 0 && !this.#prefixes.has(prefix.slice(0, end)); end--)
        this.#prefixes.add(prefix.slice(0, end));
      if (token.length >= MAX_PREFIX) this.#longest.set(prefix, Math.max(token.length, this.#longest.get(prefix) ?? 0));
    }
    this.#starts = tokens.length > FEW_TOKENS ? new RegExp(WORD) : new RegExp(tokens.map(needleOf).join("|"), "g");
  }

  /** Adds the tokens that folded text holds to `found`. */
  find(text: string, found: Set<string>): void {
    this.#long.find(text, found);
    if (this.#tokens.size === 0) return;
    const starts = this.#starts;
    const searching = this.#tokens.size <= FEW_TOKENS;
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const { index } = match;
      // One token may start inside another.
      if (searching) starts.lastIndex = index + 1;
      else if (!this.#mayStartToken(match[0])) continue;
      if (startsWord(text, index)) this.#findAt(text, index, found);
    }
  }

  #mayStartToken(joined: string): boolean {
    if (joined.length < MAX_PREFIX) return this.#prefixes.has(joined);
    return joined.length <= (this.#longest.get(joined.slice(0, MAX_PREFIX)) ?? 0);
  }

  #findAt(text: string, start: number, found: Set<string>): void {
    let joined = "";
    NEXT_WORD.lastIndex = start;
    for (let match = NEXT_WORD.exec(text); match; match = NEXT_WORD.exec(text)) {
      const [, gap = "", word = ""] = match;
      if (!mayJoin(joined, gap, word)) return;
      joined += word;
      if (!this.#mayStartToken(joined)) return;
      if (!this.#tokens.has(joined)) continue;
      found.add(joined);
      if (startsBareNumber(text, start)) found.add(bareKey(joined));
    }
  }
}
