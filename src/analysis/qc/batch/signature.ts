// A text as a sample of its pairs of neighbouring words, from which the likeness of two texts can be told.
// Single words are left out: unrelated texts share the common ones, but seldom in the same order.
import { normalized } from "../../../base/normalize.js";

/** The sample is the pairs with the lowest hashes. It is all of them in a text of up to 62 words. */
const SAMPLE_SIZE = 64;
const HASH_RANGE = 2 ** 32;

/** Changing one word changes two pairs, so a template may differ by 16 words and a twentieth of its length. */
const CHANGED = { pairs: 32, shareOfRest: 0.05, shareAtMost: 0.4 };
/** What five words share when one is changed. Texts that share less have only a phrase in common. */
const LEAST_SHARED = 4;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const SPACED = /[\p{L}\p{N}\p{M}]/u;

/** Hashes in rising order. */
export type Sample = Uint32Array;

export function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A script without spaces has no word boundaries to find, so each of its characters is a `word`. */
function kindOf(code: number): "letter" | "word" | "gap" {
  if (code < 0x80) return (code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39) ? "letter" : "gap";
  if (code >= 0x4e00 && code <= 0x9fff) return "word";
  const character = String.fromCodePoint(code);
  if (UNSPACED.test(character)) return "word";
  return SPACED.test(character) ? "letter" : "gap";
}

function forEachWord(text: string, take: (hash: number) => void): void {
  let word: number | undefined;
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) ?? 0;
    if (code > 0xffff) index++;
    const kind = kindOf(code);
    if (kind === "letter") {
      word = Math.imul((word ?? 0x811c9dc5) ^ code, 0x01000193);
      continue;
    }
    if (word !== undefined) take(mix(word));
    word = undefined;
    if (kind === "word") take(mix(code));
  }
  if (word !== undefined) take(mix(word));
}

/** The sample as base64. Case, width and punctuation do not change it. */
export function signatureOf(text: string): string {
  const lowest: number[] = [];
  const offer = (hash: number): void => {
    let place = lowest.length;
    if (place === SAMPLE_SIZE && hash >= (lowest[place - 1] as number)) return;
    while (place > 0 && (lowest[place - 1] as number) > hash) place--;
    if (place > 0 && lowest[place - 1] === hash) return;
    lowest.splice(place, 0, hash);
    if (lowest.length > SAMPLE_SIZE) lowest.pop();
  };
  let previous = 1;
  const pairWith = (word: number): number => mix(Math.imul(previous, 0x9e3779b1) + word);
  forEachWord(normalized(text).toLowerCase(), (word) => {
    offer(pairWith(word));
    previous = word;
  });
  offer(pairWith(0));
  const bytes = Buffer.allocUnsafe(lowest.length * 4);
  for (const [index, hash] of lowest.entries()) bytes.writeUInt32LE(hash, index * 4);
  return bytes.toString("base64");
}

/** The samples lie in one block of memory, in order. */
export function samplesOf(signatures: readonly string[]): Sample[] {
  const block = new Uint32Array(signatures.length * SAMPLE_SIZE);
  let end = 0;
  return signatures.map((signature) => {
    const bytes = Buffer.from(signature, "base64");
    const start = end;
    for (let offset = 0; offset < bytes.length; offset += 4) block[end++] = bytes.readUInt32LE(offset);
    return block.subarray(start, end);
  });
}

/** The sample holds every pair whose hash is at most this. */
function cutoffOf(sample: Sample): number {
  return sample.length < SAMPLE_SIZE ? HASH_RANGE : (sample[SAMPLE_SIZE - 1] as number);
}

/** Whether the two texts are one template with a few words changed. */
export function areAlike(a: Sample, b: Sample): boolean {
  const cutoff = Math.min(cutoffOf(a), cutoffOf(b));
  let shared = 0;
  let inA = 0;
  let inB = 0;
  for (;;) {
    const fromA = inA < a.length ? (a[inA] as number) : Infinity;
    const fromB = inB < b.length ? (b[inB] as number) : Infinity;
    if (fromA > cutoff && fromB > cutoff) break;
    if (fromA === fromB) shared++;
    if (fromA <= fromB) inA++;
    if (fromB <= fromA) inB++;
  }
  const seen = (inA + inB) / 2;
  const allowed = CHANGED.pairs * (cutoff / HASH_RANGE) + CHANGED.shareOfRest * seen;
  return shared >= LEAST_SHARED && seen - shared <= Math.min(allowed, CHANGED.shareAtMost * seen);
}
