// Tests a regular expression in time linear in the text, with the result that JavaScript's backtracking would give.

import type { RE2JS } from "re2js";
import { Alphabet, ANY_CHARACTER } from "./alphabet.js";
import { getOrCreate } from "./collections.js";
import { load } from "./load.js";
import { type Outline, outlineOf } from "./pattern-outline.js";

/** Bounds the time to compile. RE2 itself refuses a count above 1,000, and nested counts whose product is. */
const MAX_SIZE = 10_000;
/** The respelt text is three times as long, and is held whole. */
const LONGEST_TEXT = 10_000_000;
const MAX_CACHED = 200;

/** Loaded on first use, since most runs meet no pattern. */
function compile(source: string): RE2JS | undefined {
  const re2: typeof import("re2js") = load("re2js");
  try {
    return re2.RE2JS.compile(source, re2.RE2JS.DOTALL);
  } catch (error) {
    if (error instanceof re2.RE2JSException) return undefined;
    throw error;
  }
}

export class LinearPattern {
  readonly #outline: Outline;
  readonly #alphabet: Alphabet;
  #compiled?: { readonly symbols: number; readonly program: RE2JS | undefined };

  constructor(outline: Outline) {
    this.#outline = outline;
    this.#alphabet = new Alphabet(outline);
  }

  /** The steps that one character of a text takes at worst. */
  get size(): number {
    return this.#outline.size;
  }

  /** Undefined where the engine refuses the pattern, or the text is too long. A sticky pattern matches at the start. */
  test(text: string): boolean | undefined {
    if (text.length > LONGEST_TEXT) return undefined;
    const spelt = this.#alphabet.spell(text);
    const symbols = this.#alphabet.size;
    if (this.#compiled?.symbols !== symbols) this.#compiled = { symbols, program: compile(this.#source()) };
    return this.#compiled.program?.test(spelt);
  }

  #source(): string {
    const { pieces, atoms, flags } = this.#outline;
    const patterns = atoms.map((_, atom) => this.#alphabet.patternOf(atom));
    const body = pieces.map((piece) => (typeof piece === "number" ? patterns[piece] : piece)).join("");
    // A match must not start inside a respelt character.
    return `\\A${flags.includes("y") ? "" : `${ANY_CHARACTER}*`}(?:${body})`;
  }
}

const cache = new Map<string, LinearPattern | null>();

/** Undefined for a pattern that looks around, refers back, or is too large. */
export function linearPattern(pattern: RegExp): LinearPattern | undefined {
  if (cache.size >= MAX_CACHED) cache.clear();
  const made = getOrCreate(cache, String(pattern), () => {
    const outline = outlineOf(pattern);
    return outline && outline.size <= MAX_SIZE ? new LinearPattern(outline) : null;
  });
  return made ?? undefined;
}

/** For a pattern that the user wrote, which must give an answer: it backtracks only where it cannot be linear. */
export function matchesOwnPattern(pattern: RegExp, text: string): boolean {
  return linearPattern(pattern)?.test(text) ?? text.search(pattern) >= 0;
}
