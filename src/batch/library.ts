// The library's calls that only choose a job.
import type { Inspection, Reading } from "../inspect/reading.js";
import type { ConvertOutcome } from "./convert/index.js";
import type { ConvertOptions } from "./convert/settings.js";
import type { InputOptions, Paths } from "./options.js";
import { type BatchOptions, runJob } from "./run-job.js";

/** Reads each session, and says how far it can be trusted. The results hold no message text. */
export function inspect(paths: Paths, options?: BatchOptions): AsyncIterable<Inspection> {
  return runJob(paths, "inspect", undefined, options);
}

/** Reads each session into the model, one at a time. A misrouted or rejected input has an inspection and no model. */
export function read(paths: Paths, options?: InputOptions): AsyncIterable<Reading> {
  return runJob(paths, "read", undefined, { ...options, jobs: 0 });
}

/** Writes the sessions in another format, to `out` or through `write`. Bad options or a failed write throw a UsageError. */
export async function convert(paths: Paths, options: ConvertOptions): Promise<ConvertOutcome> {
  return (await import("./convert/index.js")).convertBatch(paths, options);
}
