// Respells a text for RE2, whose classes, case folding, word boundaries and line ends all differ from JavaScript's.
// JavaScript's own engine judges each single character, which cannot backtrack, and RE2 sees only its verdicts.
import { getOrCreate } from "./collections.js";

/** Each is the source of a pattern for one character. */
export interface CharacterTests {
  /** What the pattern consumes: its literals and classes. */
  readonly atoms: readonly string[];
  readonly word: string;
  readonly flags: string;
}

const LINE_END = /[\n\r\u2028\u2029]/;
const FIRST_SURROGATE = 0xd800;
const SURROGATES = 0x800;

/** Any one character, as RE2 sees it. */
export const ANY_CHARACTER = "(?:...)";

/**
 * A character becomes three: a symbol, which it shares with all that match the same atoms, between two edges. An edge is
 * a letter, a newline or neither, so that RE2's `\b`, `^` and `$` hold where the pattern's would.
 */
export class Alphabet {
  readonly #atoms: readonly RegExp[];
  readonly #word: RegExp;
  readonly #multiline: boolean;
  readonly #character: RegExp;
  /** By which atoms match, as a row of 0 and 1. */
  readonly #symbols = new Map<string, number>();
  readonly #spellings = new Map<string, string>();

  constructor({ atoms, word, flags }: CharacterTests) {
    const testOf = (source: string): RegExp => new RegExp(source, flags.replace(/[gy]/g, ""));
    this.#atoms = atoms.map(testOf);
    this.#word = testOf(word);
    this.#multiline = flags.includes("m");
    this.#character = flags.includes("u") ? /./gsu : /./gs;
  }

  /** It grows as texts bring new kinds of character. */
  get size(): number {
    return this.#symbols.size;
  }

  spell(text: string): string {
    const last = text.length - 1;
    return text.replace(this.#character, (character: string, at: number) => {
      // Python's `$` holds before a final newline.
      if (at === last && character === "\n") return `\n${this.#symbolOf(character)}\n`;
      return getOrCreate(this.#spellings, character, () => {
        const edge = this.#edgeOf(character);
        return edge + this.#symbolOf(character) + edge;
      });
    });
  }

  /** RE2's pattern for the atom at this position, over the characters seen so far. */
  patternOf(atom: number): string {
    const members = [...this.#symbols].filter(([row]) => row[atom] === "1");
    const listed = members.map(([, symbol]) => `\\x{${symbol.toString(16)}}`).join("");
    return `(?:.[${listed || "^\\x00-\\x{10ffff}"}].)`;
  }

  #edgeOf(character: string): string {
    if (this.#word.test(character)) return "w";
    return this.#multiline && LINE_END.test(character) ? "\n" : "-";
  }

  #symbolOf(character: string): string {
    const row = this.#atoms.map((atom) => Number(atom.test(character))).join("");
    const next = this.size < FIRST_SURROGATE ? this.size : this.size + SURROGATES;
    return String.fromCodePoint(getOrCreate(this.#symbols, row, () => next));
  }
}
