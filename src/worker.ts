// The entry of a worker thread. Code cannot cross threads, so the worker loads its job by name.
import { type JobLoader, runWorker } from "./engine/worker.js";

// biome-ignore format: one job a line
const JOBS: Readonly<Record<string, JobLoader>> = {
  inspect: () => import("./commands/inspect/job.js"),
  convert: () => import("./commands/convert/job.js"),
  stats: () => import("./commands/stats/job.js"),
  compare: () => import("./commands/compare/job.js"),
  find: () => import("./commands/find/job.js"),
  check: () => import("./commands/check/job.js"),
  doctor: () => import("./commands/doctor/job.js"),
  init: () => import("./commands/init/job.js"),
  qc: () => import("./commands/qc/job.js"),
  evaluate: () => import("./commands/evaluate/job.js"),
  figures: () => import("./server/figures-job.js"),
  serve: () => import("./server/session-job.js"),
};

await runWorker(JOBS);
