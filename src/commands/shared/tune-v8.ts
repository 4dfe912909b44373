import { setFlagsFromString } from "node:v8";
import { MIB } from "../../base/limits.js";
import type { Workload } from "../../engine/workload.js";

/** For one thread. Below it, most optimised code would not pay for its compiling before the work ends. */
const SHORT_WORK_BYTES = 200 * MIB;

/**
 * Where no core is free for it, Node 20's optimising compiler takes near a third of a command's time, on code that is
 * barely hot. A larger budget makes it wait longer. Later versions have a cheaper compiler, and no such flag.
 */
export function budgetFor({ threads, bytes, hasSmallFiles, hasFreeCore }: Workload, v8: string): number | undefined {
  if (!v8.startsWith("11.3.") || hasFreeCore) return undefined;
  return hasSmallFiles && bytes / threads < SHORT_WORK_BYTES ? 2_500_000 : 600_000;
}

/**
 * V8 can abort if a flag changes while another thread reads it. So no worker may have started, and no flag belongs
 * here that the compiler reads in the background, such as a limit on inlining.
 */
export function tuneV8(workload: Workload): void {
  const budget = budgetFor(workload, process.versions.v8);
  if (budget !== undefined) setFlagsFromString(`--interrupt-budget=${budget}`);
}
