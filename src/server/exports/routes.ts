// The routes under /api/jobs/:id/exports.
import { type Context, Hono } from "hono";
import { readAnswer, SESSIONS_FILE } from "../answers.js";
import type { SessionRow } from "../api.js";
import { attachmentOf } from "../attachment.js";
import { HttpError } from "../failure.js";
import type { Env } from "../guard.js";
import type { JobInput, ServerJob } from "../job.js";
import type { Jobs } from "../jobs.js";
import { requestedRun } from "../requested-run.js";
import { jsonBody, languageOf } from "../requests.js";
import { sendFile } from "../send-file.js";
import type { ExportResult } from "./api.js";
import { commandOf } from "./command.js";
import { refusalOf } from "./privacy.js";
import { exportRequestIn } from "./request.js";
import type { ExportOrder } from "./work.js";

const NO_SUCH_EXPORT = { en: "There is no such export. Make it again.", zh: "找不到这份导出，请重新导出。" };

async function orderIn(context: Context<Env>, jobs: Jobs): Promise<Omit<ExportOrder, "folder"> & { input: JobInput }> {
  const body = await jsonBody(context);
  const { input, settings, folder } = requestedRun(context, jobs);
  const rows = await readAnswer<SessionRow[]>(folder, SESSIONS_FILE);
  return { input, settings, rows, request: exportRequestIn(body, rows), language: languageOf(context) };
}

export function exportRoutes(jobs: Jobs): Hono<Env> {
  const jobOf = (context: Context<Env>): ServerJob => jobs.get(context.req.param("id") ?? "");
  return new Hono<Env>()
    .post("/:id/exports/command", async (context) => {
      const order = await orderIn(context, jobs);
      const { request, input, rows, language } = order;
      return context.json({ ...commandOf(request, order, rows, language), refusal: refusalOf(request, input) });
    })
    .post("/:id/exports", async (context) => {
      const order = await orderIn(context, jobs);
      const refusal = refusalOf(order.request, order.input);
      if (refusal) throw new HttpError(403, refusal);
      return context.json((await jobOf(context).exports.add(order, context.req.raw.signal)) satisfies ExportResult);
    })
    .get("/:id/exports/:export", (context) => {
      const { exports, input } = jobOf(context);
      const file = exports.fileOf(context.req.param("export"));
      if (!file) throw new HttpError(404, NO_SUCH_EXPORT);
      const headers = {
        // A transcript must not run as a page of the server's origin.
        "content-type": "application/octet-stream",
        "content-disposition": attachmentOf(input.name, `-${file.name}`),
      };
      return sendFile(context, file.path, headers, NO_SUCH_EXPORT);
    });
}
