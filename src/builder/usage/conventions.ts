// Sources differ in whether the cache lies inside the input count or beside it, and so for reasoning and the output.
// One source can differ from release to release, and from provider to provider. Where the numbers show it, they decide.
import { withParts } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";

/** The counts that lie beside the input or the output. */
export interface Convention {
  readonly reads?: boolean;
  readonly writes?: boolean;
  readonly reasoning?: boolean;
}

export const ALL_INSIDE: Convention = {};
export const CACHE_BESIDE: Convention = { reads: true, writes: true };
/** LiteLLM and Harbor have added the reads to Anthropic's input count, and not the writes. */
const WRITES_BESIDE: Convention = { writes: true };
const CACHE_CONVENTIONS = [ALL_INSIDE, WRITES_BESIDE, CACHE_BESIDE];

export function inputOf(usage: Usage, { reads, writes }: Convention): number | undefined {
  const { inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  return inputTokens === undefined
    ? undefined
    : inputTokens + (reads ? cacheReadTokens : 0) + (writes ? cacheWriteTokens : 0);
}

export function outputOf({ outputTokens, reasoningTokens = 0 }: Usage, { reasoning }: Convention): number | undefined {
  return reasoning && outputTokens !== undefined ? outputTokens + reasoningTokens : outputTokens;
}

/** The model's form of a usage, in which nothing lies beside. */
export function inclusive(usage: Usage, convention: Convention): Usage {
  return { ...usage, inputTokens: inputOf(usage, convention), outputTokens: outputOf(usage, convention) };
}

/** The convention under which input and output add up to `total`. `usual` goes first, and holds if none does. */
export function conventionByTotal(usage: Usage, total: number, usual: Convention): Convention {
  const addsUp = (convention: Convention): boolean =>
    withParts(inputOf(usage, convention), outputOf(usage, convention)) === total;
  if (addsUp(usual)) return usual;
  const others = [usual, ...CACHE_CONVENTIONS].flatMap((cache) =>
    [false, true].map((reasoning) => ({ ...cache, reasoning })),
  );
  // Some totals leave the cache out, which shows where it would not fit into the input.
  return others.find((other) => addsUp(other) && (cacheFits(usage, other) || !cacheFits(usage, usual))) ?? usual;
}

function cacheFits(usage: Usage, convention: Convention): boolean {
  return (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0) <= (inputOf(usage, convention) ?? Infinity);
}

const reasoningFits = ({ reasoningTokens = 0, outputTokens = Infinity, incomplete }: Usage): boolean =>
  reasoningTokens <= outputTokens || incomplete === true;

const hasCostOfCache = (usage: Usage): boolean =>
  Boolean(usage.statedCostUsd && (usage.cacheReadTokens || usage.cacheWriteTokens));

/** Whether this usage could show that its source's convention is not the usual one. */
export const mayTell = (usage: Usage): boolean =>
  !usage.estimated && (!cacheFits(usage, ALL_INSIDE) || !reasoningFits(usage) || hasCostOfCache(usage));

/** Claude's rates are fixed multiples of its input rate, and a million tokens of input cost whole cents. */
function costFits(usage: Usage, convention: Convention): boolean {
  const { cacheReadTokens: reads = 0, cacheWriteTokens: writes = 0, outputTokens = 0, statedCostUsd = 0 } = usage;
  const fresh = (inputOf(usage, convention) ?? 0) - reads - writes;
  const cents = (statedCostUsd * 1e8) / (fresh + 1.25 * writes + 0.1 * reads + 5 * outputTokens);
  return cents >= 1 && Math.abs(cents - Math.round(cents)) < 1e-6;
}

/** The convention of one model's calls. One call that shows it decides for all. */
export function conventionOf(usages: readonly Usage[], usual: Convention): Convention {
  const telling = usages.filter(mayTell);
  const possible = [usual, ...CACHE_CONVENTIONS].filter((cache) => telling.every((usage) => cacheFits(usage, cache)));
  const costed = telling.filter(hasCostOfCache);
  const fitsCosts = (each: Convention): boolean => costed.length > 0 && costed.every((usage) => costFits(usage, each));
  const cache =
    [usual, ALL_INSIDE, CACHE_BESIDE].find((each) => possible.includes(each) && fitsCosts(each)) ?? possible[0];
  return { ...cache, reasoning: usual.reasoning || !telling.every(reasoningFits) };
}
