// Money is counted in whole billionths of its currency, so that it adds up to the same in any order.
import { fitsPattern } from "../base/wildcard.js";
import type { Part } from "../model/metamodel.js";
import { addCounts, isWhole } from "../model/usage.js";
import type { Usage } from "../model/values.js";
import { listedFor, type Prices, type Rates, type Tariff, type TieredRates } from "./prices.js";

export const BILLION = 1e9;

/** Why a charge, or a part of it, is unknown. */
export type Lack = "price" | "count" | "tier" | "service" | "cacheWrite1h" | "webSearch" | "total";

export interface Charge {
  /** What is known of it. */
  readonly billionths?: number;
  /** Nothing of it is unknown. */
  readonly whole: boolean;
  /** Of one model call. */
  readonly lack?: Lack;
}

const UNKNOWN: Charge = { whole: false };

export const lacking = (lack: Lack): Charge => ({ whole: false, lack });

export const chargeOf = (amount: number): Charge => ({ billionths: Math.round(amount * BILLION), whole: true });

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

/** The least and the most that the input of one call can have been. */
export type InputRange = readonly [least: number, most: number];

function tierFor(rates: TieredRates, [least, most]: InputRange): Rates | undefined {
  const tierAt = (tokens: number): Rates => rates.tiers?.findLast(({ above }) => tokens > above) ?? rates;
  return most <= (rates.upTo ?? Infinity) && tierAt(least) === tierAt(most) ? tierAt(least) : undefined;
}

/** What has no rate is left out, and is never charged at a cheaper one. */
export function tokenCharge(
  tariff: Tariff | undefined,
  usage: Usage | undefined,
  range: InputRange = [usage?.inputTokens ?? 0, usage?.inputTokens ?? Infinity],
): Charge {
  if (!usage) return lacking("count");
  if (!tariff) return lacking("price");
  const served = usage.service ? tariff.services?.[usage.service] : tariff;
  if (!served) return lacking("service");
  // A read is the least that a cached token can cost.
  const { cacheReadOrWriteTokens: cached = 0, cacheReadTokens: reads = cached, cacheWriteTokens: writes = 0 } = usage;
  const { inputTokens = 0, outputTokens = 0 } = usage;
  const { cacheWrite1hTokens = 0, reasoningTokens = 0, webSearches = 0 } = usage;
  const fresh = (usage.inputTokens === undefined ? reads + writes : inputTokens) - reads - writes;
  if (fresh < 0) return lacking("count");
  const rates = tierFor(served, inputTokens + outputTokens > 0 ? range : [0, 0]);
  if (!rates) return lacking("tier");
  const { input, output, cacheRead = input, cacheWrite = input, cacheWrite1h, reasoning = output } = rates;
  const [forAnHour, thought] = [Math.min(cacheWrite1hTokens, writes), Math.min(reasoningTokens, outputTokens)];
  const written = (writes - forAnHour) * cacheWrite + forAnHour * (cacheWrite1h ?? 0);
  const tokens = fresh * input + reads * cacheRead + written + (outputTokens - thought) * output + thought * reasoning;
  const { billionths } = chargeOf(tokens / 1e6 + webSearches * (tariff.webSearch ?? 0));
  if (forAnHour > 0 && cacheWrite1h === undefined) return { billionths, ...lacking("cacheWrite1h") };
  if (webSearches > 0 && tariff.webSearch === undefined) return { billionths, ...lacking("webSearch") };
  return isWhole(usage) && cached === 0 ? { billionths, whole: true } : { billionths, ...lacking("count") };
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
