import type { Inspection } from "../../inspect/reading.js";
import type { Job } from "../job.js";

export const job: Job<undefined, Inspection> = { prepare: () => (reading) => reading.inspection };
