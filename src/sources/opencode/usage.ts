import { asObject, type JsonObject } from "../../base/json.js";
import { ALL_INSIDE, CACHE_BESIDE } from "../../builder/usage/conventions.js";
import { unlessZero } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import { billed, readUsage } from "../shared/usage.js";
import type { Dialect } from "./stored.js";

/** Before 1.4, `output` held the reasoning. */
const REASONING_INSIDE = /^(0|1\.[0-3])\./;
const ALL_BESIDE = { ...CACHE_BESIDE, reasoning: true };

/** The `tokens` and `cost` of a message, a step or a session. They stay at 0 if a request never finishes. */
export function usageOf(holder: JsonObject = {}, { inclusiveTokens }: Dialect = {}, version = ""): Usage | undefined {
  const { output, reasoning } = asObject(holder.tokens);
  const isInside = REASONING_INSIDE.test(version) && Number(reasoning ?? 0) <= Number(output);
  const usual = isInside ? CACHE_BESIDE : ALL_BESIDE;
  return billed(unlessZero(readUsage(holder.tokens, inclusiveTokens ? ALL_INSIDE : usual)), holder.cost);
}
