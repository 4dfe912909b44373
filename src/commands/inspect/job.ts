import type { Job } from "../../engine/job.js";
import type { Inspection } from "../../inspect/reading.js";

export const job: Job<undefined, Inspection> = {
  name: "inspect",
  onlyInspected: true,
  prepare: () => (reading) => reading.inspection,
};
