// Token-counting conventions that several agents share.
import { groupBy } from "../../base/collections.js";
import type { Message } from "../../model/metamodel.js";
import { withParts } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";

/** For a source whose input count leaves out the cache, which the model's includes. */
export function withCacheInInput(usage: Usage): Usage {
  return { ...usage, inputTokens: withParts(usage.inputTokens, usage.cacheReadTokens, usage.cacheWriteTokens) };
}

/** For a source that writes zeros where it has no counts. */
export function unlessZero(usage: Usage): Usage | undefined {
  return usage.inputTokens || usage.outputTokens ? usage : undefined;
}

/** Equal for two records of one model call. */
export function countsKey(usage: Usage | undefined): string {
  return `${usage?.inputTokens} ${usage?.outputTokens}`;
}

/** Matches usage records that have no reply id: returns the earliest reply with equal counts, each reply once. */
export function replyTaker(replies: readonly Message[]): (usage: Usage) => Message | undefined {
  const untaken = groupBy(replies.toReversed(), ({ usage }) => countsKey(usage));
  return (usage) => untaken.get(countsKey(usage))?.pop();
}
