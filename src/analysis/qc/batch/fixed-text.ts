// Tells a task from the text that a harness puts around it, by how many instructions have each sentence.
import { sum } from "../../../base/collections.js";
import { firstNotBelow } from "../../../base/sorted.js";
import type { Sentence } from "./sentences.js";

/** A sentence in more instructions than this is no part of one task, even with several trials of it. */
export const MOST_OF_ONE_TASK = 8;
const SIZES = 256;

/** A sentence in one number: its hash, and its length in words. */
export const outlineOf = ({ hash, words }: Sentence): number => hash * SIZES + Math.min(words.length, SIZES - 1);
export const hashIn = (outline: number): number => Math.floor(outline / SIZES);
export const sizeIn = (outline: number): number => outline % SIZES;

export class SentenceCounts {
  readonly #hashes: Uint32Array;

  /** Each text is the outlines of its sentences, once each. Texts that differ only in ids count as one. */
  constructor(all: readonly (readonly number[])[]) {
    const texts = [...new Map(all.map((text) => [sum(text), text])).values()];
    this.#hashes = new Uint32Array(sum(texts.map(({ length }) => length)));
    let end = 0;
    for (const text of texts) for (const outline of text) this.#hashes[end++] = hashIn(outline);
    this.#hashes.sort();
  }

  of(hash: number): number {
    return firstNotBelow(this.#hashes, hash + 1) - firstNotBelow(this.#hashes, hash);
  }

  /** The hashes of a text's sentences that are much more common than a task's. */
  fixedIn(text: readonly number[]): Set<number> {
    const counts = text.map((outline) => this.of(hashIn(outline)));
    const most = counts.reduce((a, b) => Math.max(a, b), 0);
    const fewest = counts.reduce((a, b) => Math.min(a, b), most);
    // A task may have been run under many versions of a harness.
    const limit = Math.max(1, Math.min(most / 2, Math.max(MOST_OF_ONE_TASK, 2 * fewest)));
    return new Set(text.flatMap((outline, index) => ((counts[index] as number) > limit ? hashIn(outline) : [])));
  }
}

/** The stretch of sentences in which the words that are not fixed most outnumber those that are. */
export function taskIn(sentences: readonly Sentence[], fixed: ReadonlySet<number>): Sentence[] {
  let best = { start: 0, end: 0, lead: 0 };
  let [start, lead] = [0, 0];
  for (const [index, { hash, words }] of sentences.entries()) {
    lead += fixed.has(hash) ? -words.length : words.length;
    if (lead > best.lead) best = { start, end: index + 1, lead };
    if (lead <= 0) [start, lead] = [index + 1, 0];
  }
  return sentences.slice(best.start, best.end);
}
