import { sum } from "../../base/collections.js";
import { asNumber, asObject, asString, type JsonObject } from "../../base/json.js";
import type { Trajectory } from "../../model/metamodel.js";
import type { Run } from "../../model/run/run.js";
import { costOfSession } from "../../prices/cost.js";
import type { Prices } from "../../prices/prices.js";

/** With a gap, the amount is only a lower bound. */
export interface Measure {
  readonly amount: number;
  readonly gap?: string;
}

/** The amounts that a trace states itself: its total, or else one for each step. */
function statedCosts(main: Trajectory | undefined): JsonObject[] {
  const total = asObject(asObject(main?.attributes?.metrics).estimated_cost);
  if (asNumber(total.amount) !== undefined) return [total];
  const steps = main?.messages.filter(({ author, attributes }) => author === "model" && attributes) ?? [];
  return steps.map(({ attributes }) => asObject(asObject(attributes?.cost).estimated_cost));
}

/** The cost in one currency. Amounts in another are never converted. */
export function costIn(currency: string, run: Run, prices?: Prices): Measure {
  const isOurs = (name: unknown): boolean => asString(name)?.toUpperCase() === currency.toUpperCase();
  const stated = statedCosts(run.threads[0].trajectory);
  const usable = stated.filter((cost) => isOurs(cost.currency) && (asNumber(cost.amount) ?? -1) >= 0);
  if (usable.length > 0) {
    const whole = usable.length === stated.length && usable.every(({ complete }) => complete !== false);
    const amount = sum(usable.map((cost) => Number(cost.amount)));
    return { amount, gap: whole ? undefined : `some steps have no cost in ${currency}` };
  }
  const cost = costOfSession(run, prices);
  if (!isOurs(cost.currency)) return { amount: 0, gap: `there are no prices in ${currency}; give them with --prices` };
  return { amount: cost.amount ?? 0, gap: cost.complete ? undefined : "some calls have no known price or token count" };
}
