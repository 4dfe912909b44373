import { setFlagsFromString } from "node:v8";
import { MIB } from "../../base/limits.js";
import type { Workload } from "../../engine/workload.js";

/** For one thread. Below it, most optimised code would not pay for its compiling before the work ends. */
const SHORT_WORK_BYTES = 200 * MIB;

/**
 * Where no core is free for it, Node 20's optimising compiler takes near a third of a command's time, on code that is
 * barely hot. These flags make it wait longer. Later versions have a cheaper compiler, and other names for the flags.
 */
export function flagsFor({ threads, bytes, hasSmallFiles, hasFreeCore }: Workload, v8: string): string | undefined {
  if (!v8.startsWith("11.3.") || hasFreeCore) return undefined;
  const budget = hasSmallFiles && bytes / threads < SHORT_WORK_BYTES ? 2_500_000 : 600_000;
  return `--interrupt-budget=${budget} --max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=120`;
}

/** No other thread may be running: a worker that starts while a flag changes can abort the process. */
export function tuneV8(workload: Workload): void {
  const flags = flagsFor(workload, process.versions.v8);
  if (flags) setFlagsFromString(flags);
}
