// A text as a sample of its pairs of neighbouring words, from which the likeness of two texts can be told.
// Single words are left out: unrelated texts share the common ones, but seldom in the same order.

/** The sample is the pairs with the lowest hashes. It is all of them in a text of up to 62 words. */
const SAMPLE_SIZE = 64;
const HASH_RANGE = 2 ** 32;

/** Changing one word changes two pairs, so a template may differ by 16 words and a twentieth of its length. */
export const CHANGED = { pairs: 32, shareOfRest: 0.05, shareAtMost: 0.4 };
/** What five words share when one is changed. Texts that share less have only a phrase in common. */
export const LEAST_SHARED = 4;

/** Hashes in rising order. */
export type Sample = Uint32Array;

/** The sample as base64. */
export function signatureOf(pairs: readonly number[]): string {
  const lowest: number[] = [];
  for (const hash of pairs) {
    let place = lowest.length;
    if (place === SAMPLE_SIZE && hash >= (lowest[place - 1] as number)) continue;
    while (place > 0 && (lowest[place - 1] as number) > hash) place--;
    if (place > 0 && lowest[place - 1] === hash) continue;
    lowest.splice(place, 0, hash);
    if (lowest.length > SAMPLE_SIZE) lowest.pop();
  }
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

/** Whether the two texts differ in few enough words to be one template. */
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
