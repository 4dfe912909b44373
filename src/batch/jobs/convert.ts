import type { Inspection } from "../../inspect/reading.js";
import { modelJson } from "../../writers/model.js";
import type { Job } from "../job.js";

export const job: Job<undefined, { readonly inspection: Inspection; readonly chunks: readonly string[] }> = {
  fingerprint: true,
  prepare:
    () =>
    ({ inspection, model }) => ({ inspection, chunks: model ? [...modelJson(model)] : [] }),
};
