// The token accounts that OpenHands keeps beside its events.
import { asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { knownUsage, unlessZero, usageBeyond } from "../../model/usage.js";
import type { Loc, SideCall, Usage } from "../../model/values.js";
import { asCost, readUsage } from "../shared/usage.js";

/** A total of zero means that nothing was counted. */
export function totalOf(metrics: unknown): Usage | undefined {
  const total = readUsage(asObject(metrics).accumulated_token_usage);
  return total.inputTokens ? total : undefined;
}

export const costOf = (metrics: unknown): number | undefined => asCost(asObject(metrics).accumulated_cost);

/** What `total` holds beyond `part`, if anything. */
export const excess = (total: Usage | undefined, part: Usage): Usage | undefined =>
  total && unlessZero(usageBeyond(total, part));

/** A run's totals hold its delegates' calls, and replies that could not be parsed. */
export function stateTotals(main: Thread, metrics: unknown): void {
  main.statement = { loc: main.loc, totals: [{ usage: totalOf(metrics), cost: costOf(metrics) }], scope: "session" };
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
      reply.usage = knownUsage(readUsage(entry));
      reply.model = asName(entry.model);
    } else thread.sideCall(rest, rest.purpose, knownUsage(readUsage(entry)), asName(entry.model));
  }
}
