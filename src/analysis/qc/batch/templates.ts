// Finds the instructions that share a template without comparing every pair. Two are compared if their tasks have
// many pairs of words in common, as locality-sensitive hashing shows, or if they have a rare sentence in common.
import { sum } from "../../../base/collections.js";
import { hashIn, MOST_OF_ONE_TASK, type SentenceCounts, sizeIn } from "./fixed-text.js";
import type { Instructions } from "./instructions.js";
import { areOneTemplate } from "./likeness.js";
import { mix, pairsOf, type Sentence, wordsIn } from "./sentences.js";
import { areAlike, type Sample, samplesOf, signatureOf } from "./signature.js";

/** Two texts that are only just alike meet in some round 98 times in 100, and closer ones nearly always. */
export const ROUNDS = 48;
/** Each instruction is looked up by this many of its rarest sentences. */
const RAREST = 3;
/** In words. Texts that differ in more are left to the hashing, and a shorter passage may be shared by chance. */
const [FEW_WORDS, WHOLE_TASK] = [160, 30];

/** Three pairs picked at random, so that texts get the same key more often the more they share. */
export function keyOf(sample: Sample, round: number): number {
  const seedA = mix(3 * round + 1) | 1;
  const seedB = mix(3 * round + 2) | 1;
  const seedC = mix(3 * round + 3) | 1;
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

type OnPair = (earlier: number, later: number) => void;

function forSimilarSamples(samples: readonly Sample[], onPair: OnPair): void {
  // An open-addressed table of the latest text with each key. At this size a Map is several times slower.
  const mask = 2 ** Math.ceil(Math.log2(2 * samples.length + 1)) - 1;
  const latest = new Int32Array(mask + 1);
  const keys = new Int32Array(mask + 1);
  for (let round = 0; round < ROUNDS; round++) {
    latest.fill(-1);
    for (let index = 0; index < samples.length; index++) {
      const key = keyOf(samples[index] as Sample, round);
      let slot = key & mask;
      while (latest[slot] !== -1 && keys[slot] !== key) slot = (slot + 1) & mask;
      // One comparison a round keeps the time linear, however many texts have the key.
      if (latest[slot] !== -1) onPair(latest[slot] as number, index);
      latest[slot] = index;
      keys[slot] = key;
    }
  }
}

function forSharedSentences({ outlines, counts }: Instructions, onPair: OnPair): void {
  const latest = new Map<number, number>();
  for (const [index, outline] of outlines.entries()) {
    const rarest = outline
      .map((sentence) => ({ sentence, count: counts.of(hashIn(sentence)) }))
      .filter(({ count }) => count > 1)
      .sort((a, b) => a.count - b.count || a.sentence - b.sentence)
      .slice(0, RAREST);
    for (const earlier of new Set(rarest.flatMap(({ sentence }) => latest.get(sentence) ?? []))) onPair(earlier, index);
    for (const { sentence } of rarest) latest.set(sentence, index);
  }
}

function differInFew(instructions: Instructions, one: number, other: number): boolean {
  const [a, b] = [new Set(instructions.outlineOf(one)), new Set(instructions.outlineOf(other))];
  const only = (some: Set<number>, others: Set<number>): number =>
    sum(Array.from(some, (sentence) => (others.has(sentence) ? 0 : sizeIn(sentence))));
  return only(a, b) <= FEW_WORDS && only(b, a) <= FEW_WORDS;
}

/**
 * Whether two harnesses put their own text around one task. If the two start or end alike with a rare sentence, it
 * may as well be one rare harness around two common tasks.
 */
function areOneTask(a: readonly Sentence[], b: readonly Sentence[], counts: SentenceCounts): boolean {
  const isRare = ({ hash }: Sentence): boolean => counts.of(hash) <= MOST_OF_ONE_TASK;
  const [taskA, taskB] = [a.filter(isRare), b.filter(isRare)];
  const inB = new Set(taskB.map(({ hash }) => hash));
  const isSharedEnd = (place: number): boolean =>
    a.at(place)?.hash === b.at(place)?.hash && inB.has(a.at(place)?.hash ?? 0);
  if (isSharedEnd(0) || isSharedEnd(-1)) return false;
  return wordsIn(taskA.filter(({ hash }) => inB.has(hash))) >= WHOLE_TASK && areOneTemplate(taskA, taskB);
}

/** For each instruction, the number of the first one in its template. */
export function templatesOf(instructions: Instructions): Int32Array {
  const samples = samplesOf(
    instructions.signatures.map((signature, number) => {
      const fixed = instructions.fixedIn(number);
      const task = fixed.size === 0 ? [] : instructions.sentencesOf(number).filter(({ hash }) => !fixed.has(hash));
      return task.length === 0 ? signature : signatureOf(pairsOf(task));
    }),
  );
  const parents = Int32Array.from(samples, (_, index) => index);
  const rootOf = (index: number): number => {
    let root = index;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root] as number] as number;
      root = parents[root] as number;
    }
    return root;
  };
  /** The last that each was found to differ from, since the same two meet in many rounds. */
  const unlike = new Int32Array(samples.length).fill(-1);
  const joinIfAlike = (mayBeAlike: (one: number, other: number) => boolean, one: number, other: number): void => {
    const [a, b] = [rootOf(one), rootOf(other)];
    if (a === b || unlike[other] === one || !mayBeAlike(one, other)) return;
    const [first, second] = [instructions.sentencesOf(one), instructions.sentencesOf(other)];
    if (areOneTemplate(first, second) || areOneTask(first, second, instructions.counts))
      parents[Math.max(a, b)] = Math.min(a, b);
    else unlike[other] = one;
  };
  const bySample = (one: number, other: number): boolean => areAlike(samples[one] as Sample, samples[other] as Sample);
  const bySentences = (one: number, other: number): boolean => differInFew(instructions, one, other);
  forSimilarSamples(samples, (one, other) => joinIfAlike(bySample, one, other));
  forSharedSentences(instructions, (one, other) => joinIfAlike(bySentences, one, other));
  return parents.map((_, index) => rootOf(index));
}
