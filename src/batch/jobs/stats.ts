import { type Totals, totalsOf } from "../../stats/totals.js";
import type { Job } from "../job.js";

export const job: Job<undefined, Totals> = { prepare: () => totalsOf };
