// Finds values in text as whole tokens, whatever their case, width and separators.
import { obtain } from "../../base/collections.js";
import { normalized } from "../../base/normalize.js";

export const fold = (text: string): string => normalized(text).toLowerCase();

/** The letters and digits of folded text. With the `u` flag a run needs a bound, or it can overflow the stack. */
export const compact = (folded: string): string => folded.replace(/[^\p{L}\p{N}]{1,65536}/gu, "");

/** The key of a number that is written with no prefix of its own. */
export const bareKey = (digits: string): string => `bare:${digits}`;

/** Up to this many tokens, searching for them costs less than looking up every word of the text. */
const FEW_TOKENS = 24;
/** How much of a token is searched for, or indexed, before the rest is compared. */
const HEAD = 24;
const WORD = /[a-z0-9]{1,65536}|[\p{L}\p{N}]/gu;
const NEXT_WORD = /([^\p{L}\p{N}]{0,4})([a-z0-9]{1,65536}|[\p{L}\p{N}])/uy;
const WITHIN_NUMBER = /^(?:[-,./:_ ]|\)[- ]?| ?\()$/;
const WIDEST_GAP = 3;

const isDigit = (character = ""): boolean => character >= "0" && character <= "9";
export const isAlphanumeric = (character = ""): boolean => isDigit(character) || (character >= "a" && character <= "z");

export class TokenFinder {
  readonly #tokens: ReadonlySet<string>;
  readonly #heads = new Set<string>();
  /** The length of the longest token under each head that was cut. */
  readonly #longest = new Map<string, number>();
  readonly #starts: RegExp;

  constructor(tokens: ReadonlySet<string>) {
    this.#tokens = tokens;
    for (const token of tokens) {
      const head = token.slice(0, HEAD);
      for (let end = head.length; end > 0 && !this.#heads.has(head.slice(0, end)); end--)
        this.#heads.add(head.slice(0, end));
      if (token.length >= HEAD)
        this.#longest.set(
          head,
          Math.max(
            token.length,
            obtain(this.#longest, head, () => 0),
          ),
        );
    }
    const needle = (token: string): string => [...token].slice(0, HEAD).join(`[^a-z0-9]{0,${WIDEST_GAP}}`);
    this.#starts = tokens.size > FEW_TOKENS ? new RegExp(WORD) : new RegExp([...tokens].map(needle).join("|"), "g");
  }

  /** Adds the tokens that folded text holds to `found`. */
  find(text: string, found: Set<string>): void {
    if (this.#tokens.size === 0) return;
    const starts = this.#starts;
    const searching = this.#tokens.size <= FEW_TOKENS;
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const { index } = match;
      // One token may start inside another.
      if (searching) starts.lastIndex = index + 1;
      else if (!this.#mayGrow(match[0])) continue;
      if (!isAlphanumeric(text[index]) || !isAlphanumeric(text[index - 1])) this.#findAt(text, index, found);
    }
  }

  #mayGrow(joined: string): boolean {
    if (joined.length < HEAD) return this.#heads.has(joined);
    return joined.length <= (this.#longest.get(joined.slice(0, HEAD)) ?? 0);
  }

  #findAt(text: string, start: number, found: Set<string>): void {
    let joined = "";
    NEXT_WORD.lastIndex = start;
    for (let match = NEXT_WORD.exec(text); match; match = NEXT_WORD.exec(text)) {
      const [, gap = "", word = ""] = match;
      if (gap.length > WIDEST_GAP) return;
      if (isDigit(joined.at(-1)) && isDigit(word[0]) && !WITHIN_NUMBER.test(gap)) return;
      joined += word;
      if (!this.#mayGrow(joined)) return;
      if (!this.#tokens.has(joined)) continue;
      found.add(joined);
      if (isDigit(joined[0]) && !/[a-z][-_]$/.test(text.slice(Math.max(0, start - 2), start)))
        found.add(bareKey(joined));
    }
  }
}
