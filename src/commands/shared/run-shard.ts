// What a shard of each command puts into its partial file.
import { createHash } from "node:crypto";
import type { QcSetup } from "../../analysis/qc/config.js";
import type { Paths } from "../../engine/options.js";
import { type PartialOptions, writePartial } from "../../engine/shards/write-partial.js";
import { pricingOf } from "../../prices/cost.js";
import { loadPrices } from "../../prices/load.js";
import { judgeBatch } from "../qc/index.js";
import { totalBatch } from "../stats/index.js";

/** It keeps every detail, since it cannot know which reports will be asked for. */
export function qcShard(paths: Paths, setup: QcSetup, options: PartialOptions): Promise<void> {
  const { config } = setup;
  return writePartial("qc", setup, options, (share) => judgeBatch(paths, { config, detail: "everything" }, share));
}

/** Totals add up in any order, so it hands on only their sum. */
export function statsShard(paths: Paths, priceList: string | undefined, options: PartialOptions): Promise<void> {
  const prices = priceList === undefined ? undefined : loadPrices(priceList);
  const settings = {
    source: options.source,
    prices: prices && createHash("sha256").update(JSON.stringify(prices)).digest("hex"),
    pricing: pricingOf(prices),
  };
  return writePartial("stats", settings, options, async function* (share) {
    yield await totalBatch(paths, prices, share);
  });
}
