import type { Inspection } from "../../inspect/reading.js";
import type { Job } from "../job.js";

export const job: Job<undefined, Inspection> = { onlyInspected: true, prepare: () => (reading) => reading.inspection };
