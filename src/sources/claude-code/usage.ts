import { asObject, type JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";
import type { Total } from "../../builder/usage/totals.js";
import { anthropicUsage } from "../shared/anthropic.js";
import { asCost } from "../shared/usage.js";

/** For a model that it has no price for, Claude Code guesses a cost. */
export function totalsByModel(modelUsage: unknown, hasGuesses = false): Total[] {
  return Object.entries(asObject(modelUsage)).map(([model, value]) => {
    const { costUSD, costBasis = hasGuesses ? "unknown" : "list" }: JsonObject = asObject(value);
    return { model, usage: anthropicUsage(value), cost: costBasis === "unknown" ? undefined : asCost(costUSD) };
  });
}

/** No text has more characters for each token, and no count from the start of a reply is higher. */
const [CHARACTERS_PER_TOKEN, HIGHEST_OPENING] = [6, 64];

/** The characters in a value's texts, counted no further than `limit`. */
function lengthOf(value: unknown, limit: number): number {
  if (typeof value === "string") return value.length;
  let length = 0;
  if (typeof value === "object")
    for (const key in value) if (length <= limit) length += lengthOf((value as JsonObject)[key], limit - length);
  return length;
}

/** Many releases write a reply's lines while it streams, with the output count of its start and no stop reason. */
export function markOpeningCounts({ messages }: Thread): void {
  messages.forEach(({ usage, stopReason, parts }) => {
    const output = usage?.outputTokens;
    if (!usage || stopReason !== undefined || output === undefined || output > HIGHEST_OPENING) return;
    const limit = output * CHARACTERS_PER_TOKEN;
    const length = parts.reduce((sofar, part) => sofar + lengthOf(part.content ?? part.arguments, limit), 0);
    if (length > limit) usage.incomplete = true;
  });
}
