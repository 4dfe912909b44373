import type { Context } from "hono";
import type { Env } from "./guard.js";
import type { Run } from "./job.js";
import type { Jobs } from "./jobs.js";
import { runNumberIn } from "./requests.js";

/** The run that `?run=` names, by default the latest. It must have finished, and not have been replaced. */
export function requestedRun(context: Context<Env>, jobs: Jobs): Run {
  return jobs.get(context.req.param("id") ?? "").finishedRun(runNumberIn(context.req.query("run")));
}
