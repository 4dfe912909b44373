// What the CLI's saved messages and its stream say in the same way.
import { asBoolean, asContent, asCount, asObject, asObjects, asString, unwrapJson } from "../../base/json.js";
import type { Result } from "../../builder/results.js";
import type { Total } from "../../builder/usage/totals.js";
import type { Usage } from "../../model/values.js";
import { anthropicResult } from "../shared/anthropic.js";
import { asCost, billed, readUsage } from "../shared/usage.js";

/** `inputTokens` includes the cache. */
export const usageOf = (value: unknown): Usage => billed(readUsage(value), asObject(value).cost);

/** The `usage` of a manifest or of a run's result, which leaves out subagents. */
export const totalsOf = (value: unknown): Total[] => [
  { usage: readUsage(value), cost: asCost(asObject(value).totalCost) },
];

/** A call can hold several operations, each with its own `success`. It failed if any of them did. */
export function resultOf(callId: unknown, output: unknown, flagged: boolean | undefined): Result {
  const items = asObjects([unwrapJson(output)].flat());
  const operations = items.filter((item) => item.query !== undefined && asBoolean(item.success) !== undefined);
  const errors = operations.filter(({ success }) => !success).map(({ error }) => asString(error) ?? "");
  const exitCode = operations.length === 1 ? /^Command exited with code (\d+)$/.exec(errors[0] ?? "")?.[1] : undefined;
  const hasBlocks = Array.isArray(output) && items.some(({ type }) => type !== undefined);
  return {
    callId,
    content: hasBlocks ? anthropicResult({ content: output }).content : asContent(output),
    isError: flagged || (operations.length > 0 ? errors.length > 0 : flagged),
    failure: errors.length > 0 && errors.every((error) => error.endsWith("was aborted")) ? "cancelled" : undefined,
    exitCode: asCount(exitCode),
    truncated: operations.some(({ result }) => asString(result)?.includes("\n[... output truncated: ")),
  };
}
