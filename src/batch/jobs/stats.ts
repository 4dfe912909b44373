import type { Prices } from "../../prices/prices.js";
import { type Totals, totalsOf } from "../../stats/totals.js";
import type { Job } from "../job.js";

export const job: Job<Prices | undefined, Totals> = { prepare: (prices) => (reading) => totalsOf(reading, prices) };
