// Fills in what the price list cannot price with what the log states, and compares the two where both are known.
import { groupBy, sum } from "../base/collections.js";
import type { Trajectory } from "../model/metamodel.js";
import type { StatedCost } from "../model/values.js";
import { chargeOf } from "./charge.js";
import { modelKey, type PricedSpending } from "./estimate.js";
import { sameCurrency, USD } from "./prices.js";

export interface BilledSpending extends PricedSpending {
  /** The billionths of the charge that the log supplied. */
  readonly fromLog?: number;
  /** The billionths that the log states, whether or not they were needed. */
  readonly stated?: number;
  /** It is a cost or a gap of the session as a whole, and no call. */
  readonly isOverall?: boolean;
}

/** Why a cost is more than 1% off the one that the log states. */
export type Cause = "currency" | "inherited" | "partial" | "rounded" | "rates";

export interface CostDifference {
  readonly stated: StatedCost;
  /** In billionths. Absent where nothing could be priced in that currency. */
  readonly ours?: number;
  readonly cause: Cause;
}

const TOLERANCE = 0.01;

const billionthsOf = (amount: number): number => chargeOf(amount).billionths ?? 0;
const chargedFor = (lines: readonly BilledSpending[]): number => sum(lines.map(({ charge }) => charge.billionths ?? 0));

function withOwnCost(line: PricedSpending): BilledSpending {
  const cost = line.usage?.statedCostUsd;
  if (cost === undefined) return line;
  const stated = billionthsOf(cost);
  if (!line.unpriced || stated < (line.charge.billionths ?? 0)) return { ...line, stated };
  return { ...line, stated, fromLog: stated, charge: chargeOf(cost), unpriced: undefined };
}

/** What a stated total has beyond its lines is a line of its own, which is charged only if they lack something. */
function withTotal(main: Trajectory, cost: StatedCost, lines: BilledSpending[], tools: number): BilledSpending[] {
  const amount = billionthsOf(cost.amount);
  const beyond = amount - chargedFor(lines) - tools;
  const stated = Math.max(amount - sum(lines.map((line) => line.stated ?? 0)), 0);
  // The costs of single calls, each rounded to a billionth, may not add up to the last digit.
  if (stated <= lines.length) return lines;
  const fills = beyond > 0 && lines.some(({ unpriced }) => unpriced);
  const [only, other] = new Set(lines.map(({ model }) => model));
  const rest: BilledSpending = {
    trajectory: main,
    isOverall: true,
    model: cost.model ?? (other === undefined ? only : undefined),
    charge: { billionths: fills ? beyond : undefined, whole: true },
    fromLog: fills ? beyond : undefined,
    stated,
  };
  return [...(fills && cost.complete ? lines.map((line) => ({ ...line, unpriced: undefined })) : lines), rest];
}

function causeOf({ withInherited, complete }: StatedCost, isLower: boolean, lines: readonly BilledSpending[]): Cause {
  if (withInherited) return "inherited";
  if (!complete && isLower) return "partial";
  return lines.some(({ usage }) => usage?.estimated) ? "rounded" : "rates";
}

/** `tools` are the billionths that the session's tools and sandbox cost. */
export function withStatedCosts(
  main: Trajectory | undefined,
  estimates: readonly PricedSpending[],
  currency: string,
  tools: number,
): { modelCalls: readonly BilledSpending[]; differences: CostDifference[] } {
  const own = sameCurrency(currency, USD) ? estimates.map(withOwnCost) : estimates;
  const differences: CostDifference[] = [];
  if (!main?.statedCosts) return { modelCalls: own, differences };
  const isByModel = main.statedCosts.every(({ model }) => model !== undefined);
  const groups = groupBy<BilledSpending, string>(own, (line) => (isByModel ? modelKey(line) : ""));
  for (const stated of main.statedCosts) {
    if (!sameCurrency(stated.currency, currency)) {
      differences.push({ stated, cause: "currency" });
      continue;
    }
    const [key, others] = [modelKey(stated), stated.withTools ? tools : 0];
    const before = groups.get(key) ?? [];
    const lines = stated.withInherited ? before : withTotal(main, stated, before, others);
    groups.set(key, lines);
    const [theirs, ours] = [billionthsOf(stated.amount), chargedFor(lines) + others];
    if (Math.abs(ours - theirs) > theirs * TOLERANCE)
      differences.push({ stated, ours: ours || undefined, cause: causeOf(stated, theirs < ours, lines) });
  }
  return { modelCalls: [...groups.values()].flat(), differences };
}
