import type { Usage } from "./values.js";

type Count = number | undefined;

const plus = (a: Count, b: Count): Count => (a === undefined ? b : a + (b ?? 0));

/** The sum of the counts that are known, or undefined if none is. */
export function addCounts(...counts: readonly Count[]): Count {
  return counts.reduce(plus, undefined);
}

/** A count with the optional parts that its source keeps beside it. Without the count itself, the whole is unknown. */
export function withParts(count: Count, ...parts: readonly Count[]): Count {
  return count === undefined ? undefined : parts.reduce(plus, count);
}

function combine(a: Usage, b: Usage, join: (x: Count, y: Count) => Count): Usage {
  return {
    inputTokens: join(a.inputTokens, b.inputTokens),
    outputTokens: join(a.outputTokens, b.outputTokens),
    cacheReadTokens: join(a.cacheReadTokens, b.cacheReadTokens),
    cacheWriteTokens: join(a.cacheWriteTokens, b.cacheWriteTokens),
    reasoningTokens: join(a.reasoningTokens, b.reasoningTokens),
    estimated: a.estimated || b.estimated,
  };
}

export function addUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  return a && b ? combine(a, b, plus) : (a ?? b);
}

/** The usages of calls or trajectories, added up. */
export function totalUsage(holders: readonly { readonly usage?: Usage }[]): Usage | undefined {
  return holders.reduce<Usage | undefined>((total, { usage }) => addUsage(total, usage), undefined);
}

/** `usage`, with each count that it lacks taken from `fallback`. */
export function fillUsage(usage: Usage | undefined, fallback: Usage | undefined): Usage | undefined {
  return usage && fallback ? combine(usage, fallback, (own, other) => own ?? other) : (usage ?? fallback);
}

/** What `total` has beyond `part`. A count that `part` covers whole is absent. */
export function restOfUsage(total: Usage | undefined, part: Usage | undefined): Usage | undefined {
  const rest = (whole = 0, covered = 0): number | undefined => (whole > covered ? whole - covered : undefined);
  return knownUsage(total && combine(total, part ?? {}, rest));
}

/** A usage that holds no count is absent. */
export function knownUsage(usage: Usage | undefined): Usage | undefined {
  return usage?.inputTokens === undefined && usage?.outputTokens === undefined ? undefined : usage;
}
