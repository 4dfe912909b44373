import { asCount, asObject } from "../../base/json.js";
import { withParts } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import type { Dialect } from "./stored.js";

/** Before 1.4, `output` held the reasoning. */
const REASONING_INSIDE = /^(0|1\.[0-3])\./;

export function usageOf(value: unknown, { inclusiveTokens }: Dialect, version?: string): Usage | undefined {
  const tokens = asObject(value);
  const [input, output, reasoningTokens, total] = [tokens.input, tokens.output, tokens.reasoning, tokens.total].map(
    asCount,
  );
  const cacheReadTokens = asCount(asObject(tokens.cache).read);
  const cacheWriteTokens = asCount(asObject(tokens.cache).write);
  const inputTokens = inclusiveTokens ? input : withParts(input, cacheReadTokens, cacheWriteTokens);
  const withReasoning = withParts(output, reasoningTokens);
  // A message starts with zeros, and keeps them if its request never finishes.
  if (!inputTokens && !withReasoning) return undefined;
  const addsUp = (generated: number | undefined): boolean =>
    total !== undefined && total === withParts(inputTokens, generated);
  const insideByVersion = REASONING_INSIDE.test(version ?? "") && (reasoningTokens ?? 0) <= (output ?? 0);
  const inside = inclusiveTokens || addsUp(output) || (insideByVersion && !addsUp(withReasoning));
  return {
    inputTokens,
    outputTokens: inside ? output : withReasoning,
    cacheReadTokens,
    cacheWriteTokens,
    reasoningTokens,
  };
}
