import { type Stats, toStats } from "../stats/report.js";
import { TotalsAdder } from "../stats/totals.js";
import type { Paths } from "./options.js";
import { type BatchOptions, runJob } from "./run-job.js";

/** Sessions, turns, calls, error rates, tokens and models, by source and by tool. */
export async function gatherStats(paths: Paths, options: BatchOptions = {}): Promise<Stats> {
  const adder = new TotalsAdder();
  for await (const totals of runJob(paths, "stats", undefined, options)) adder.add(totals);
  return toStats(adder.totals, options.source !== undefined);
}
