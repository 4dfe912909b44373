import { STATISTICS, type StatsSettings } from "../../analysis/stats/aggregation.js";
import type { Totals } from "../../analysis/stats/totals.js";
import type { Job } from "../../engine/job.js";

export const job: Job<StatsSettings, Totals> = {
  name: "stats",
  prepare: (settings) => (reading) => STATISTICS.factsOf(reading, settings),
};
