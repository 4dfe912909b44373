// Money is counted in whole billionths of its currency, so that it adds up to the same in any order.
import { fitsPattern } from "../base/wildcard.js";
import type { Part } from "../model/metamodel.js";
import { addCounts } from "../model/usage.js";
import type { Usage } from "../model/values.js";
import { listedFor, type Prices, type Tariff } from "./prices.js";

export const BILLION = 1e9;

export interface Charge {
  /** What is known of it. */
  readonly billionths?: number;
  /** Nothing of it is unknown. */
  readonly whole: boolean;
}

const UNKNOWN: Charge = { whole: false };

const chargeOf = (amount: number): Charge => ({ billionths: Math.round(amount * BILLION), whole: true });

/** Undefined means no charge at all, in the arguments and in the result. */
export function addCharges(charges: Iterable<Charge | undefined>): Charge | undefined {
  let total: Charge | undefined;
  for (const charge of charges) {
    if (!charge) continue;
    total = {
      billionths: addCounts(total?.billionths, charge.billionths),
      whole: charge.whole && (total?.whole ?? true),
    };
  }
  return total;
}

export function knownAmount(charge: Charge | undefined): number | null {
  return charge?.billionths === undefined ? null : charge.billionths / BILLION;
}

export const wholeAmount = (charge: Charge | undefined): number | null => (charge?.whole ? knownAmount(charge) : null);

/** `isSum` says that the usage may be that of several calls, so that its size does not show their tier. */
export function tokenCharge(tariff: Tariff | undefined, usage: Usage | undefined, isSum = false): Charge {
  if (!tariff || !usage) return UNKNOWN;
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, reasoningTokens = 0 } = usage;
  const tier = tariff.tiers?.findLast(({ above }) => (inputTokens ?? Infinity) > above);
  const fresh = (inputTokens ?? 0) - cacheReadTokens - cacheWriteTokens;
  if (fresh < 0 || (tier && (isSum || inputTokens === undefined))) return UNKNOWN;
  const { input, output, cacheRead = input, cacheWrite = input, reasoning = output } = tier ?? tariff;
  const thought = Math.min(reasoningTokens, outputTokens ?? 0);
  const prompt = fresh * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite;
  const answer = ((outputTokens ?? 0) - thought) * output + thought * reasoning;
  return { ...chargeOf((prompt + answer) / 1e6), whole: inputTokens !== undefined && outputTokens !== undefined };
}

/** How long a tool ran, where that was measured. */
export const runTimeOf = (call: Part, result: Part | undefined): number | undefined =>
  result?.durationMs ?? call.durationMs;

export interface CallCharges {
  readonly tool?: Charge;
  readonly sandbox?: Charge;
}

export function callCharges({ tools, sandbox }: Prices, call: Part, result: Part | undefined): CallCharges {
  // A call that was refused never ran.
  if (result?.failure === "refused") return { tool: tools && chargeOf(0), sandbox: sandbox && chargeOf(0) };
  const name = call.toolName ?? "";
  const rate = tools && listedFor(tools, [name]);
  const tool = tools && (rate === undefined ? UNKNOWN : chargeOf(rate));
  if (!sandbox) return { tool };
  const runTime = sandbox.tools.some((pattern) => fitsPattern(name, pattern)) ? runTimeOf(call, result) : 0;
  return { tool, sandbox: runTime === undefined ? UNKNOWN : chargeOf((runTime / 1000) * sandbox.perSecond) };
}
