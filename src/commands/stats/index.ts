import { createHash } from "node:crypto";
import { aggregate } from "../../analysis/aggregation.js";
import { STATISTICS, type StatsSettings } from "../../analysis/stats/aggregation.js";
import { calendarOf, GROUPINGS, type Grouping, type GroupKey } from "../../analysis/stats/groups.js";
import type { Stats } from "../../analysis/stats/report.js";
import { UsageError } from "../../base/errors.js";
import { lookUp } from "../../base/json.js";
import { type Paths, recordSkips } from "../../engine/options.js";
import { type BatchOptions, runJob } from "../../engine/run-job.js";
import { type PartialOptions, writePartial } from "../../engine/shards/write-partial.js";
import { type Pricing, pricingOf } from "../../prices/cost.js";
import { givenPrices } from "../../prices/given.js";
import { job } from "./job.js";

export interface StatsOptions extends BatchOptions {
  /** The path of a price list. Without one, the bundled prices are used. */
  readonly prices?: string;
  /** Adds `groups`: tokens, cost and outcomes for each of these. */
  readonly by?: GroupKey;
  /** Where a day begins, such as `Asia/Shanghai`. The default is UTC. */
  readonly timeZone?: string;
}

/** What the shards of a batch must share. */
export interface StatsHeader extends Pick<StatsOptions, "source"> {
  readonly pricing: Pricing;
  readonly grouping?: Grouping;
  /** A digest of the user's own list, which can change while its version stays. */
  readonly prices?: string;
}

function groupingOf({ by, timeZone }: StatsOptions): Grouping | undefined {
  if (by !== undefined && !lookUp(GROUPINGS, by))
    throw new UsageError({
      en: `\`by\` must be one of ${Object.keys(GROUPINGS).join(", ")}.`,
      zh: `\`by\` 必须是以下之一：${Object.keys(GROUPINGS).join("、")}。`,
    });
  if (timeZone === undefined) return by && { by };
  if (by !== "day")
    throw new UsageError({
      en: "A time zone only says where a day begins. Add --by day.",
      zh: "时区只用来确定一天从何时开始。请加上 --by day。",
    });
  calendarOf(timeZone);
  return { by, timeZone };
}

async function settingsOf(options: StatsOptions): Promise<StatsSettings> {
  const { prices: path, source } = options;
  const prices = await givenPrices(path);
  return { prices, pricing: pricingOf(prices), forced: source !== undefined, grouping: groupingOf(options) };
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
  const header: StatsHeader = {
    source: options.source,
    prices,
    pricing: settings.pricing,
    grouping: settings.grouping,
  };
  return writePartial(
    job.name,
    header,
    options,
    () => STATISTICS.start(settings),
    (share) => runJob(paths, job, settings, share),
  );
}
