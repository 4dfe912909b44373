import { type Totals, totalsOf } from "../../analysis/stats/totals.js";
import type { Job } from "../../engine/job.js";
import type { Prices } from "../../prices/prices.js";

export const job: Job<Prices | undefined, Totals> = {
  name: "stats",
  prepare: (prices) => (reading) => totalsOf(reading, prices),
};
