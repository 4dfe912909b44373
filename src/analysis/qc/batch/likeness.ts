// Whether two instructions are one template. Only the sentences in which they differ count, so that text which a
// harness puts around every task makes no two tasks alike.
import { sum } from "../../../base/collections.js";
import { LONGEST_SENTENCE, pairsOf, type Sentence, weightOf, wordsIn } from "./sentences.js";
import { CHANGED, LEAST_SHARED } from "./signature.js";

/** In words. A value stands alone after its label, a phrase fills a gap in a sentence, and a remark is added. */
export const LONGEST = { value: 3, phrase: 12, remark: 16 };

const lengthOf = (words: readonly number[]): number => sum(words.map(weightOf));

export const isValue = ({ words }: Sentence): boolean => lengthOf(words) <= LONGEST.value;

interface Side {
  /** The sentences that the other text lacks. */
  readonly rest: readonly Sentence[];
  readonly pairs: readonly number[];
  readonly distinct: ReadonlySet<number>;
}

function sideOf(text: readonly Sentence[], other: readonly Sentence[]): Side {
  const shared = new Set(other.map(({ hash }) => hash));
  const rest = text.filter(({ hash }) => !shared.has(hash));
  const pairs = pairsOf(rest);
  return { rest, pairs, distinct: new Set(pairs) };
}

/** Whether it says something new in a long phrase, or in a whole sentence. */
function hasOwnPassage({ rest, pairs }: Side, other: Side, longest = LONGEST.phrase): boolean {
  let [at, phrase] = [0, 0];
  for (const sentence of rest) {
    let kept = 0;
    for (const [index, word] of sentence.words.entries()) {
      const isKept = other.distinct.has(pairs[at++] as number);
      if (isKept && index > 0) kept++;
      phrase = isKept ? 0 : phrase + weightOf(word);
      if (phrase > longest + 1 && !isValue(sentence)) return true;
    }
    const isShort = lengthOf(sentence.words) <= LONGEST.value + 1;
    if (!sentence.isPiece && !isShort && kept < (sentence.words.length - 1) / 4) return true;
  }
  return false;
}

function changesIn({ distinct }: Side, other: Side): number {
  let changed = 0;
  for (const pair of distinct) if (!other.distinct.has(pair)) changed++;
  return changed;
}

/** How many pairs may change if each sentence has one value. */
function valuesIn({ rest }: Side): number {
  return sum(rest.map(({ words }) => 1 + LONGEST.value * (words.length / lengthOf(words))));
}

export function areOneTemplate(first: readonly Sentence[], second: readonly Sentence[]): boolean {
  const [a, b] = [sideOf(first, second), sideOf(second, first)];
  const [inA, inB] = [changesIn(a, b), changesIn(b, a)];
  const changed = (inA + inB) / 2;
  const whole = (wordsIn(first) + wordsIn(second)) / 2 + 1;
  const allowed = Math.min(CHANGED.pairs + CHANGED.shareOfRest * whole, CHANGED.shareAtMost * whole);
  if (changed > allowed || whole - changed < LEAST_SHARED) return false;
  if (a.rest.length === 0 || b.rest.length === 0)
    return lengthOf([...a.rest, ...b.rest].flatMap(({ words }) => words)) <= LONGEST.remark;
  if (hasOwnPassage(a, b) || hasOwnPassage(b, a)) return false;
  const differing = (a.distinct.size + b.distinct.size) / 2;
  // A piece with a few values changed is judged with the sentence that it was cut from.
  const isInSentence =
    a.rest.some(({ isPiece }) => isPiece) &&
    !hasOwnPassage(a, b, LONGEST.value + 1) &&
    !hasOwnPassage(b, a, LONGEST.value + 1);
  const isSlight = changed <= CHANGED.shareAtMost * (differing + (isInSentence ? LONGEST_SENTENCE : 0));
  return isSlight || (inA <= valuesIn(a) && inB <= valuesIn(b));
}
