import type { Reading } from "../../inspect/reading.js";
import type { Job } from "../job.js";

/** Hands over the model itself, so it is run without workers. */
export const job: Job<undefined, Reading> = { fingerprint: true, prepare: () => (reading) => reading };
