// Finds the texts that share a template without comparing every pair, by locality-sensitive hashing.
import { areAlike, type Sample, samplesOf, scramble } from "./signature.js";

/** Two texts that are only just alike meet in some round 98 times in 100, and closer ones nearly always. */
const ROUNDS = 48;

/** Three pairs picked by lot, so that texts get the same key more often the more they share. */
function keyOf(sample: Sample, lotA: number, lotB: number, lotC: number): number {
  let a = 0x7fffffff;
  let b = a;
  let c = a;
  for (let index = 0; index < sample.length; index++) {
    const hash = sample[index] as number;
    a = Math.min(a, Math.imul(hash, lotA));
    b = Math.min(b, Math.imul(hash, lotB));
    c = Math.min(c, Math.imul(hash, lotC));
  }
  return scramble(scramble(scramble(a) ^ b) ^ c) | 0;
}

/** For each signature, the index of the first one in its template. */
export function templatesOf(signatures: readonly string[]): Int32Array {
  const samples = samplesOf(signatures);
  const leaders = Int32Array.from(samples, (_, index) => index);
  const leaderOf = (index: number): number => {
    let leader = index;
    while (leaders[leader] !== leader) {
      leaders[leader] = leaders[leaders[leader] as number] as number;
      leader = leaders[leader] as number;
    }
    return leader;
  };
  const joinIfAlike = (one: number, other: number): void => {
    const a = leaderOf(one);
    const b = leaderOf(other);
    if (a !== b && areAlike(samples[one] as Sample, samples[other] as Sample)) leaders[Math.max(a, b)] = Math.min(a, b);
  };

  // An open-addressed table of the latest text with each key. At this size a Map is several times slower.
  const mask = 2 ** Math.ceil(Math.log2(2 * samples.length + 1)) - 1;
  const latest = new Int32Array(mask + 1);
  const keys = new Int32Array(mask + 1);
  for (let round = 0; round < ROUNDS; round++) {
    const lot = (draw: number): number => scramble(3 * round + draw) | 1;
    const [lotA, lotB, lotC] = [lot(1), lot(2), lot(3)];
    latest.fill(-1);
    for (let index = 0; index < samples.length; index++) {
      const key = keyOf(samples[index] as Sample, lotA, lotB, lotC);
      let slot = key & mask;
      while (latest[slot] !== -1 && keys[slot] !== key) slot = (slot + 1) & mask;
      // One comparison a round keeps the time linear, however many texts have the key.
      if (latest[slot] !== -1) joinIfAlike(latest[slot] as number, index);
      latest[slot] = index;
      keys[slot] = key;
    }
  }
  return leaders.map((_, index) => leaderOf(index));
}
