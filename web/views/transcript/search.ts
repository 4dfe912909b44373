// The search through all that a transcript shows, folded or not.
import { literalPattern } from "../../../src/base/words.js";
import type { Passage, Passages } from "./passages.js";
import type { Outline, Row } from "./rows.js";

export const MOST_HITS = 10_000;

export interface Query {
  readonly literal: RegExp;
  /** It also matches across the signs of bold text and code, which the reader does not see. */
  readonly rendered: RegExp;
}

export interface Hit {
  readonly row: Row;
  readonly passage: Passage;
  readonly at: number;
  readonly end: number;
}

export interface Search {
  readonly query?: Query;
  /** The match that was stepped to. */
  readonly hit?: Hit;
}

/** Matches the text as it is typed, in any case. */
export function queryOf(typed: string): Query | undefined {
  if (typed === "") return undefined;
  const literal = new RegExp(literalPattern(typed), "gi");
  const loose = typed.length < 200 && !/[*`]/.test(typed);
  return { literal, rendered: loose ? new RegExp([...typed].map(literalPattern).join("[*`]{0,4}"), "gi") : literal };
}

export const patternFor = (query: Query, { prose }: Passage): RegExp => (prose ? query.rendered : query.literal);

/** The first `MOST_HITS` matches in reading order. */
export function search({ rows }: Outline, passages: Passages, query: Query): Hit[] {
  const hits: Hit[] = [];
  const isIn = (passage: Passage): boolean => passage.text.search(patternFor(query, passage)) >= 0;
  for (const row of rows) {
    if (row.kind !== "part" || !row.part) continue;
    const own = passages.shownFor(row.part).filter(isIn);
    // What a command line or a diff leaves out, such as an argument's name, is found in the raw text.
    const fallback = own.length === 0 && passages.hasView(row.part) ? [row.part] : [];
    for (const passage of [...own, ...[...fallback, ...row.results].map((part) => passages.of(part)).filter(isIn)]) {
      for (const { 0: found, index: at } of passage.text.matchAll(patternFor(query, passage)))
        if (hits.push({ row, passage, at, end: at + found.length }) === MOST_HITS) return hits;
    }
  }
  return hits;
}
