// The routes under /api/jobs.
import { join } from "node:path";
import { type Context, Hono } from "hono";
import { answerFile, QUALITY_FILE, SESSION_ANSWERS, SESSIONS_FILE, STATS_FILE, TITLES_FILE } from "./answers.js";
import type { JobProgress } from "./api.js";
import type { Env } from "./guard.js";
import type { Run, ServerJob } from "./job.js";
import type { Jobs } from "./jobs.js";
import { createJob, type ServerSetup } from "./new-job.js";
import { reportRoutes } from "./report-routes.js";
import { requestedRun } from "./requested-run.js";
import { objectBody, runNumberIn } from "./requests.js";
import { sendFile } from "./send-file.js";
import { changedSettings, SETTING_KEYS } from "./settings.js";

const NO_SUCH_SESSION = {
  en: "There is no such session, or it was refused and has no transcript.",
  zh: "没有这个会话，或者它已被拒绝，因此没有对话记录。",
};

const sendAnswer = (context: Context<Env>, run: Run, file: string): Promise<Response> =>
  sendFile(context, join(run.folder, file), { "content-type": "application/json" }, NO_SUCH_SESSION);

export function jobRoutes(jobs: Jobs, setup: ServerSetup): Hono<Env> {
  const jobOf = (context: Context<Env>): ServerJob => jobs.get(context.req.param("id") ?? "");
  const runOf = (context: Context<Env>): Run => requestedRun(context, jobs);
  const routes = new Hono<Env>()
    .post("/", async (context) => context.json(await createJob(context, jobs, setup), 202))
    .get("/:id", (context) => context.json(jobOf(context).state))
    .get("/:id/progress", (context) => {
      const { run, status, progress } = jobOf(context).state;
      return context.json({ run, status, progress } satisfies JobProgress);
    })
    .delete("/:id", async (context) => {
      await jobs.delete(context.req.param("id"));
      return context.body(null, 204);
    })
    .post("/:id/runs", async (context) => {
      const { from, ...changes } = await objectBody(context, [...SETTING_KEYS, "from"]);
      const job = jobOf(context);
      return context.json(job.rerun(await changedSettings(job.settingsOf(runNumberIn(from)), changes)), 202);
    })
    .delete("/:id/runs/:run{[0-9]+}", async (context) =>
      context.json(await jobOf(context).cancel(Number(context.req.param("run")))),
    )
    .get("/:id/sessions", (context) => sendAnswer(context, runOf(context), SESSIONS_FILE))
    .get("/:id/titles", (context) => sendAnswer(context, runOf(context), TITLES_FILE))
    .get("/:id/stats", (context) => sendAnswer(context, runOf(context), STATS_FILE))
    .get("/:id/quality", (context) => sendAnswer(context, runOf(context), QUALITY_FILE))
    .route("/", reportRoutes(jobs));
  for (const kind of SESSION_ANSWERS) {
    routes.get(`/:id/sessions/:n{[0-9]+}/${kind}`, (context) =>
      sendAnswer(context, runOf(context), answerFile(Number(context.req.param("n")), kind)),
    );
  }
  return routes;
}
