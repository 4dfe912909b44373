// What a seen file keeps of a task. A signature would not do: its pairs of words could be guessed one at a time and
// chained into the text. Each key here mixes three pairs, and is too short to tell which.
import { isValue } from "../batch/likeness.js";
import { pairsOf, type Sentence } from "../batch/sentences.js";
import { CHANGED, LEAST_SHARED } from "../batch/signature.js";
import { keyOf } from "../batch/templates.js";

export const KEYS = 192;
export const KEY_BYTES = 3;

/** Keys do not show whether the changes lie in one passage, so fewer are allowed than within a batch. */
const CHANGED_AT_MOST = { pairs: 16, share: 0.01 };

export interface Sketch {
  /** The number of pairs that the keys were drawn from. */
  readonly pairs: number;
  readonly keys: Buffer;
}

/** The sentences that are not fixed. Where those are only the values of a form, the form is the task. */
export function withoutFixed(sentences: readonly Sentence[], fixed: ReadonlySet<number>): readonly Sentence[] {
  const rest = sentences.filter(({ hash }) => !fixed.has(hash));
  return rest.every(isValue) ? sentences : rest;
}

export function sketchOf(sentences: readonly Sentence[]): Sketch {
  const pairs = Uint32Array.from(new Set(pairsOf(sentences)));
  const keys = Buffer.alloc(KEYS * KEY_BYTES);
  for (let round = 0; round < KEYS; round++) keys.writeUIntLE(keyOf(pairs, round) >>> 8, round * KEY_BYTES, KEY_BYTES);
  return { pairs: pairs.length, keys };
}

export const keyIn = ({ keys }: Sketch, round: number): number => keys.readUIntLE(round * KEY_BYTES, KEY_BYTES);

/** `taskPairs` bounds the size of the task, for sketches that may hold a harness's text too. */
export function areAlike(a: Sketch, b: Sketch, taskPairs: number): boolean {
  let equal = 0;
  for (let round = 0; round < KEYS; round++) if (keyIn(a, round) === keyIn(b, round)) equal++;
  // Two keys are equal if each of their three pairs is one that the texts share.
  const overlap = Math.cbrt(equal / KEYS);
  const size = (a.pairs + b.pairs) / 2;
  const shared = (2 * size * overlap) / (1 + overlap);
  const allowed = Math.min(
    CHANGED.shareAtMost * Math.min(size, taskPairs),
    CHANGED_AT_MOST.pairs + CHANGED_AT_MOST.share * size,
  );
  return shared >= LEAST_SHARED - 0.5 && size - shared <= allowed;
}
