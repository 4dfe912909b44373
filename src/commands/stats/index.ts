import { type Stats, toStats } from "../../analysis/stats/report.js";
import { addUp, type Totals, withoutSecrets } from "../../analysis/stats/totals.js";
import type { Paths } from "../../engine/options.js";
import { type BatchOptions, type JobOptions, runJob } from "../../engine/run-job.js";
import { pricingOf } from "../../prices/cost.js";
import { loadPrices } from "../../prices/load.js";
import type { Prices } from "../../prices/prices.js";
import { job } from "./job.js";

export interface StatsOptions extends BatchOptions {
  /** The path of a price list. Without one, the bundled prices are used. */
  readonly prices?: string;
}

export async function totalBatch(paths: Paths, prices: Prices | undefined, options: JobOptions): Promise<Totals> {
  return withoutSecrets(await addUp(runJob(paths, job, prices, options)));
}

/** Sessions, turns, calls, error rates, tokens, cost and models, by source and by tool. */
export async function stats(paths: Paths, options: StatsOptions = {}): Promise<Stats> {
  const prices = options.prices === undefined ? undefined : loadPrices(options.prices);
  const totals = await totalBatch(paths, prices, options);
  return toStats(totals, options.source !== undefined, pricingOf(prices));
}
