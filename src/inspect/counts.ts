import { mapValues } from "../base/collections.js";
import type { ElementsByClass } from "../model/elements.js";
import type { ClassName, Part } from "../model/metamodel.js";
import { totalUsage } from "../model/usage.js";
import type { Usage } from "../model/values.js";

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
  readonly usage?: Usage;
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
    usage: totalUsage(elements.Trajectory),
  };
}
