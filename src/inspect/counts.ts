import { mapValues, unlessEmpty } from "../base/collections.js";
import type { ElementsByClass } from "../model/elements.js";
import type { ClassName, Part, Trajectory } from "../model/metamodel.js";
import { lacksCounts, totalUsage } from "../model/usage.js";
import type { Discrepancy, Usage } from "../model/values.js";

/** `elements` counts all that the model holds. The other counts include subagents and exclude inherited work. */
export interface Counts {
  readonly elements: Readonly<Record<ClassName, number>>;
  readonly humanTurns: number;
  readonly replies: number;
  readonly toolCalls: number;
  readonly toolResults: number;
  readonly toolErrors: number;
  readonly inheritedMessages: number;
  readonly abandonedMessages: number;
  readonly usage?: Tokens;
  /** Where the calls do not add up to the log's own totals. */
  readonly discrepancies?: readonly Discrepancy[];
}

/** A usage without what only a price depends on. */
type Tokens = Omit<
  Usage,
  "cacheWrite1hTokens" | "cacheReadOrWriteTokens" | "webSearches" | "service" | "statedCostUsd"
>;

function tokensOf(trajectories: readonly Trajectory[]): Tokens | undefined {
  const total = totalUsage(trajectories);
  if (!total) return undefined;
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, reasoningTokens, estimated } = total;
  const incomplete =
    total.incomplete || trajectories.some(({ usage, messages }) => !usage && messages.some(lacksCounts));
  return {
    inputTokens,
    outputTokens,
    cacheReadTokens,
    cacheWriteTokens,
    reasoningTokens,
    estimated,
    incomplete: incomplete || undefined,
  };
}

export function countModel(elements: ElementsByClass): Counts {
  const counts = {
    humanTurns: 0,
    replies: 0,
    toolCalls: 0,
    toolResults: 0,
    toolErrors: 0,
    inheritedMessages: 0,
    abandonedMessages: 0,
  };
  const countPart = ({ partType, isError }: Part): void => {
    if (partType === "tool_use") counts.toolCalls++;
    if (partType === "tool_result") counts.toolResults++;
    if (isError) counts.toolErrors++;
  };
  elements.Message.forEach(({ author, inherited, abandoned, parts }) => {
    if (inherited) {
      counts.inheritedMessages++;
      return;
    }
    if (abandoned) counts.abandonedMessages++;
    if (author === "human") counts.humanTurns++;
    if (author === "model") counts.replies++;
    parts.forEach(countPart);
  });
  return {
    elements: mapValues(elements, (list) => list.length),
    ...counts,
    usage: tokensOf(elements.Trajectory),
    discrepancies: unlessEmpty(elements.Trajectory.flatMap(({ discrepancies }) => discrepancies ?? [])),
  };
}
