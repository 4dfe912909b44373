import type { Message } from "./metamodel.js";
import type { Discrepancy, Usage } from "./values.js";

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

/** Joins two usages count by count. What belongs to one call alone is left out. */
function combine(a: Usage, b: Usage, join: (x: Count, y: Count) => Count): Usage {
  return {
    inputTokens: join(a.inputTokens, b.inputTokens),
    outputTokens: join(a.outputTokens, b.outputTokens),
    cacheReadTokens: join(a.cacheReadTokens, b.cacheReadTokens),
    cacheWriteTokens: join(a.cacheWriteTokens, b.cacheWriteTokens),
    cacheWrite1hTokens: join(a.cacheWrite1hTokens, b.cacheWrite1hTokens) || undefined,
    reasoningTokens: join(a.reasoningTokens, b.reasoningTokens),
    webSearches: join(a.webSearches, b.webSearches) || undefined,
    estimated: a.estimated || b.estimated,
    incomplete: a.incomplete || b.incomplete,
  };
}

const NOTHING = combine({}, {}, plus);

export function addUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  return a || b ? combine(a ?? NOTHING, b ?? NOTHING, plus) : undefined;
}

/** The usages of calls or trajectories, added up. */
export function totalUsage(holders: readonly { readonly usage?: Usage }[]): Usage | undefined {
  return holders.reduce<Usage | undefined>((total, { usage }) => (usage ? addUsage(total, usage) : total), undefined);
}

/** Input and output together, as far as they are known. */
export const tokensIn = (usage: Usage | undefined): number => (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0);

/** What `total` has beyond `part`, for each count that it has. */
export function usageBeyond(total: Usage, part: Usage = {}): Usage {
  const rest = (whole: Count, covered = 0): Count => (whole === undefined ? undefined : Math.max(whole - covered, 0));
  return { ...combine(total, part, rest), estimated: total.estimated, incomplete: undefined };
}

/** A usage that holds no count is absent. */
export function knownUsage(usage: Usage | undefined): Usage | undefined {
  return (usage?.inputTokens ?? usage?.outputTokens ?? usage?.webSearches) === undefined ? undefined : usage;
}

/** For a source that writes zeros where it has no counts. */
export function unlessZero(usage: Usage | undefined): Usage | undefined {
  return usage?.inputTokens || usage?.outputTokens ? usage : undefined;
}

export function isWhole(usage: Usage | undefined): boolean {
  return usage?.inputTokens !== undefined && usage.outputTokens !== undefined && !usage.incomplete;
}

/** Whether a remainder has something of each count that a call lacks. */
export function isCoveredBy(remainder: Usage | undefined, usage: Usage | undefined): boolean {
  const hasInput = usage?.inputTokens !== undefined || Boolean(remainder?.inputTokens);
  return hasInput && ((usage?.outputTokens !== undefined && !usage.incomplete) || Boolean(remainder?.outputTokens));
}

/** The discrepancies that make a usage incomplete. */
export const unresolved = (discrepancies: readonly Discrepancy[] = []): Discrepancy[] =>
  discrepancies.filter(({ cause }) => cause === undefined || cause === "unrecorded");

/** A reply that this session paid for. */
export const isOwnCall = ({ author, inherited, derived }: Message): boolean =>
  author === "model" && !inherited && !derived;

export const lacksCounts = (message: Message): boolean =>
  isOwnCall(message) && !message.countedElsewhere && !isWhole(message.usage);
