// The token accounts that OpenHands keeps beside its events.
import { asCount, asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { knownUsage, totalUsage } from "../../model/usage.js";
import type { Loc, SideCall, Usage } from "../../model/values.js";

function usageOf(value: unknown): Usage | undefined {
  const counts = asObject(value);
  return knownUsage({
    inputTokens: asCount(counts.prompt_tokens),
    outputTokens: asCount(counts.completion_tokens),
    cacheReadTokens: asCount(counts.cache_read_tokens),
    cacheWriteTokens: asCount(counts.cache_write_tokens),
    reasoningTokens: asCount(counts.reasoning_tokens),
  });
}

/** A total of zero means that nothing was counted. */
export function totalOf(metrics: unknown): Usage | undefined {
  const total = usageOf(asObject(metrics).accumulated_token_usage);
  return total?.inputTokens ? total : undefined;
}

/** What `total` holds beyond `part`, if anything. */
export function excess(total: Usage | undefined, part: Usage): Usage | undefined {
  const less = (key: Exclude<keyof Usage, "estimated">): number | undefined =>
    total?.[key] === undefined ? undefined : asCount(total[key] - (part[key] ?? 0));
  if (!less("inputTokens")) return undefined;
  return {
    inputTokens: less("inputTokens"),
    outputTokens: less("outputTokens"),
    cacheReadTokens: less("cacheReadTokens"),
    cacheWriteTokens: less("cacheWriteTokens"),
    reasoningTokens: less("reasoningTokens"),
  };
}

/** Keeps what a run's total holds beyond its threads' calls, such as replies that could not be parsed. */
export function reconcileTotal(main: Thread, others: readonly Thread[], total: Usage | undefined): void {
  const counted = totalUsage([main, ...others].flatMap(({ messages, sideCalls }) => [...messages, ...sideCalls]));
  if (counted) main.sideCall({ loc: main.loc }, "other", excess(total, counted));
  else main.statedUsage = total;
}

/** Gives each listed call's usage to the next reply with its response id. The rest become side calls. */
export function assignUsage(
  thread: Thread,
  replies: ReadonlyMap<unknown, Message[]>,
  metrics: JsonObject,
  rest: { readonly loc: Loc; readonly purpose: SideCall["purpose"] },
): void {
  for (const entry of asObjects(metrics.token_usages)) {
    const reply = replies.get(entry.response_id)?.shift();
    if (reply) {
      reply.usage = usageOf(entry);
      reply.model = asName(entry.model);
    } else thread.sideCall(rest, rest.purpose, usageOf(entry), asName(entry.model));
  }
}
