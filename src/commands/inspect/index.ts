import { allowStringify } from "../../base/long-integers.js";
import type { Job } from "../../engine/job.js";
import type { InputOptions, Paths } from "../../engine/options.js";
import { type BatchOptions, runJob } from "../../engine/run-job.js";
import type { Inspection, Reading } from "../../inspect/reading.js";
import { job, withCopies } from "./job.js";

/** It gives the model itself, so it never runs in a worker. */
const readJob: Job<undefined, Reading> = {
  name: "read",
  fingerprint: true,
  prepare:
    () =>
    ({ inspection, model }) =>
      model ? { inspection, model } : { inspection },
  withCopies: (reading, copiesOf) => ({ ...reading, inspection: withCopies(reading.inspection, copiesOf) }),
};

/** Reads each session, and says how far it can be trusted. The results hold no message text. */
export function inspect(paths: Paths, options?: BatchOptions): AsyncIterable<Inspection> {
  return runJob(paths, job, undefined, options);
}

/** Reads each session into the model, one at a time. A misrouted or rejected input has an inspection and no model. */
export async function* read(paths: Paths, options?: InputOptions): AsyncIterable<Reading> {
  for await (const reading of runJob(paths, readJob, undefined, { ...options, jobs: 0 })) {
    allowStringify(reading.model);
    yield reading;
  }
}
