import { pricingOf } from "../prices/cost.js";
import type { Prices } from "../prices/prices.js";
import { type Stats, toStats } from "../stats/report.js";
import { TotalsAdder } from "../stats/totals.js";
import type { Paths } from "./options.js";
import { type BatchOptions, runJob } from "./run-job.js";

export interface StatsOptions extends BatchOptions {
  /** Without a list of your own, the bundled prices are used. */
  readonly prices?: Prices;
}

/** Sessions, turns, calls, error rates, tokens, cost and models, by source and by tool. */
export async function gatherStats(paths: Paths, { prices, ...options }: StatsOptions = {}): Promise<Stats> {
  const adder = new TotalsAdder();
  for await (const totals of runJob(paths, "stats", prices, options)) adder.add(totals);
  return toStats(adder.totals, options.source !== undefined, pricingOf(prices));
}
