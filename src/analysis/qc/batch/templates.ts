// Finds the texts that share a template without comparing every pair, by locality-sensitive hashing.
import { areAlike, mix, type Sample, samplesOf } from "./signature.js";

/** Two texts that are only just alike meet in some round 98 times in 100, and closer ones nearly always. */
const ROUNDS = 48;

/** Three pairs picked at random, so that texts get the same key more often the more they share. */
function keyOf(sample: Sample, seedA: number, seedB: number, seedC: number): number {
  let a = 0x7fffffff;
  let b = a;
  let c = a;
  for (let index = 0; index < sample.length; index++) {
    const hash = sample[index] as number;
    a = Math.min(a, Math.imul(hash, seedA));
    b = Math.min(b, Math.imul(hash, seedB));
    c = Math.min(c, Math.imul(hash, seedC));
  }
  return mix(mix(mix(a) ^ b) ^ c) | 0;
}

/** For each signature, the index of the first one in its template. */
export function templatesOf(signatures: readonly string[]): Int32Array {
  const samples = samplesOf(signatures);
  const parents = Int32Array.from(samples, (_, index) => index);
  const rootOf = (index: number): number => {
    let root = index;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root] as number] as number;
      root = parents[root] as number;
    }
    return root;
  };
  const joinIfAlike = (one: number, other: number): void => {
    const a = rootOf(one);
    const b = rootOf(other);
    if (a !== b && areAlike(samples[one] as Sample, samples[other] as Sample)) parents[Math.max(a, b)] = Math.min(a, b);
  };

  // An open-addressed table of the latest text with each key. At this size a Map is several times slower.
  const mask = 2 ** Math.ceil(Math.log2(2 * samples.length + 1)) - 1;
  const latest = new Int32Array(mask + 1);
  const keys = new Int32Array(mask + 1);
  for (let round = 0; round < ROUNDS; round++) {
    const seed = (draw: number): number => mix(3 * round + draw) | 1;
    const [seedA, seedB, seedC] = [seed(1), seed(2), seed(3)];
    latest.fill(-1);
    for (let index = 0; index < samples.length; index++) {
      const key = keyOf(samples[index] as Sample, seedA, seedB, seedC);
      let slot = key & mask;
      while (latest[slot] !== -1 && keys[slot] !== key) slot = (slot + 1) & mask;
      // One comparison a round keeps the time linear, however many texts have the key.
      if (latest[slot] !== -1) joinIfAlike(latest[slot] as number, index);
      latest[slot] = index;
      keys[slot] = key;
    }
  }
  return parents.map((_, index) => rootOf(index));
}
