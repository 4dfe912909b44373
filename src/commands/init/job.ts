import { admit } from "../../analysis/lint/linter.js";
import type { TraceReport, Unlinted } from "../../analysis/lint/report.js";
import type { Job } from "../../engine/job.js";
import { Run } from "../../model/run/run.js";
import { type Sightings, sightingsIn } from "./draft.js";

type Sighted = Pick<TraceReport, "inspection"> & { readonly sightings: Sightings };

export const job: Job<undefined, Sighted | { readonly unlinted: Unlinted }> = {
  name: "init",
  prepare: () => (reading) => {
    const admitted = admit(reading);
    if ("unlinted" in admitted) return admitted;
    return { inspection: admitted.inspection, sightings: sightingsIn(new Run(admitted.model).threads) };
  },
};
