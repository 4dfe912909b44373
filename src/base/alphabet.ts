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
const LAST_POINT = 0x10ffff;
const NAMED_POINT = /\\(?:u\{([\da-f]{1,6})\}|u([\da-f]{4})|x([\da-f]{2}))|./gisu;

/** The code points that an atom names, each with the next, since a range may end there. */
function pointsIn(atom: string): number[] {
  return [...atom.matchAll(NAMED_POINT)].flatMap(([written, braced, four, two]) => {
    const digits = braced ?? four ?? two;
    const point = digits === undefined ? (written.codePointAt(0) ?? 0) : Number.parseInt(digits, 16);
    return [point, point + 1].filter((each) => each <= LAST_POINT);
  });
}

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
  readonly #symbols = new Map<string, string>();
  /** For each atom, the symbols that it matches, as members of a class. */
  readonly #members: string[] = [];
  readonly #spellings = new Map<string, string>();

  constructor({ atoms, word, flags }: CharacterTests) {
    const testOf = (source: string): RegExp => new RegExp(source, flags.replace(/[gy]/g, ""));
    this.#atoms = atoms.map(testOf);
    this.#word = testOf(word);
    this.#multiline = flags.includes("m");
    this.#character = flags.includes("u") ? /./gsu : /./gs;
    // A new symbol costs a compilation, so those that the pattern itself suggests are made at once.
    for (const point of new Set(atoms.flatMap(pointsIn))) this.#symbolOf(String.fromCodePoint(point));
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
    return `(?:.[${this.#members[atom] ?? "^\\x00-\\x{10ffff}"}].)`;
  }

  #edgeOf(character: string): string {
    if (this.#word.test(character)) return "w";
    return this.#multiline && LINE_END.test(character) ? "\n" : "-";
  }

  #symbolOf(character: string): string {
    const row = this.#atoms.map((atom) => (atom.test(character) ? "1" : "0"));
    return getOrCreate(this.#symbols, row.join(""), () => {
      const point = this.size < FIRST_SURROGATE ? this.size : this.size + SURROGATES;
      for (const [atom, matches] of row.entries())
        if (matches === "1") this.#members[atom] = `${this.#members[atom] ?? ""}\\x{${point.toString(16)}}`;
      return String.fromCodePoint(point);
    });
  }
}
