import { createHash } from "node:crypto";
import { aggregate } from "../../analysis/aggregation.js";
import { STATISTICS, type StatsSettings } from "../../analysis/stats/aggregation.js";
import type { Stats } from "../../analysis/stats/report.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import { type BatchOptions, runJob } from "../../engine/run-job.js";
import { type PartialOptions, writePartial } from "../../engine/shards/write-partial.js";
import { type Pricing, pricingOf } from "../../prices/cost.js";
import { job } from "./job.js";

export interface StatsOptions extends BatchOptions {
  /** The path of a price list. Without one, the bundled prices are used. */
  readonly prices?: string;
}

/** What the shards of a batch must share. */
export interface StatsHeader extends Pick<StatsOptions, "source"> {
  readonly pricing: Pricing;
  /** A digest of the user's own list, which can change while its version stays. */
  readonly prices?: string;
}

async function settingsOf({ prices: path, source }: StatsOptions): Promise<StatsSettings> {
  const prices = path === undefined ? undefined : (await import("../../prices/load.js")).loadPrices(path);
  return { prices, pricing: pricingOf(prices), forced: source !== undefined };
}

/** Sessions, turns, calls, error rates, tokens, cost and models, by source and by tool. */
export async function stats(paths: Paths, options: StatsOptions = {}): Promise<Stats> {
  const settings = await settingsOf(options);
  const { skipped, onSkip } = recordSkips(options);
  return aggregate(STATISTICS.start(settings), runJob(paths, job, settings, { ...options, onSkip }), skipped);
}

export async function statsShard(paths: Paths, options: StatsOptions & PartialOptions): Promise<void> {
  const settings = await settingsOf(options);
  const prices = settings.prices && createHash("sha256").update(JSON.stringify(settings.prices)).digest("hex");
  const header: StatsHeader = { source: options.source, prices, pricing: settings.pricing };
  return writePartial(
    job.name,
    header,
    options,
    () => STATISTICS.start(settings),
    (share) => runJob(paths, job, settings, share),
  );
}
