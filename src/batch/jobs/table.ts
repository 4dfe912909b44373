import type { Job } from "../job.js";

// biome-ignore format: one job a line
const JOBS = {
  read: () => import("./read.js"),
  inspect: () => import("./inspect.js"),
  convert: () => import("./convert.js"),
  stats: () => import("./stats.js"),
  find: () => import("./find.js"),
  check: () => import("./check.js"),
  doctor: () => import("./doctor.js"),
  init: () => import("./init.js"),
  qc: () => import("./qc.js"),
  evaluate: () => import("./evaluate.js"),
  serve: () => import("./serve.js"),
} as const;

export type JobName = keyof typeof JOBS;
type JobOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>["job"];
export type SettingsOf<Name extends JobName> = JobOf<Name> extends Job<infer Settings, unknown> ? Settings : never;
export type OutputOf<Name extends JobName> = JobOf<Name> extends Job<never, infer Output> ? Output : never;

/** The caller's types tie a name to its settings and output. Between threads they are unknown. */
export async function loadJob(name: JobName): Promise<Job<unknown, unknown>> {
  return (await JOBS[name]()).job as Job<unknown, unknown>;
}
