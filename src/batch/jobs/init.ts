import { admit } from "../../lint/admit.js";
import { type Sightings, sightingsIn } from "../../lint/draft.js";
import type { TraceReport, Unlinted } from "../../lint/report.js";
import { tracesOf } from "../../lint/trace.js";
import type { Job } from "../job.js";

type Sighted = Pick<TraceReport, "inspection"> & { readonly sightings: Sightings };

export const job: Job<undefined, Sighted | { readonly unlinted: Unlinted }> = {
  prepare: () => (reading) => {
    const admitted = admit(reading);
    if ("unlinted" in admitted) return admitted;
    return { inspection: admitted.inspection, sightings: sightingsIn(tracesOf(admitted.model)) };
  },
};
