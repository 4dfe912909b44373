import { jsonLine } from "../../base/json-chunks.js";
import type { Inspection } from "../../inspect/reading.js";
import type { Job } from "../job.js";

export const job: Job<undefined, { readonly inspection: Inspection; readonly chunks: readonly string[] }> = {
  fingerprint: true,
  prepare:
    () =>
    ({ inspection, model }) => ({ inspection, chunks: model ? [...jsonLine(model)] : [] }),
};
