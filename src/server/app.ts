// Every route, behind the guard.
import { readdirSync, readFileSync } from "node:fs";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { CATALOGUE } from "../analysis/qc/catalogue.js";
import { errorCode, UsageError, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { LIMITS } from "../base/limits.js";
import { VERSION } from "../base/version.js";
import { listSources } from "../sources/listing.js";
import type { Catalogue, Health } from "./api.js";
import { exportRoutes } from "./exports/routes.js";
import { failureOf, HttpError } from "./failure.js";
import { type Env, guard } from "./guard.js";
import { jobRoutes } from "./job-routes.js";
import type { Jobs } from "./jobs.js";
import type { ServerSetup } from "./new-job.js";
import { jsonBody, objectBody } from "./requests.js";
import { SAMPLES } from "./samples.js";
import { readSettings, saveSettings, settingsFile } from "./saved-settings.js";
import { configFrom } from "./settings.js";

/** Each file gets a route of its own, so no request ever becomes a path. */
function addPage(app: Hono<Env>, folder: URL): void {
  for (const name of readdirSync(folder)) {
    const bytes = new Uint8Array(readFileSync(new URL(name, folder)));
    const headers = { "content-type": getMimeType(name) ?? "application/octet-stream" };
    app.on("GET", name === "index.html" ? ["/", `/${name}`] : [`/${name}`], (context) =>
      context.body(bytes, 200, headers),
    );
  }
}

/** A system error that we have no words for would name a temporary path. */
function describeFault(error: Error): Wording {
  const cause = wordedCause(error);
  const code = "path" in error && cause.en === error.message ? (errorCode(error) ?? error.name) : undefined;
  return { en: `Stopped by an unexpected error: ${code ?? cause.en}.`, zh: `因意外错误而中止：${code ?? cause.zh}。` };
}

export function makeApp(jobs: Jobs, setup: ServerSetup, page = new URL("./web/", import.meta.url)): Hono<Env> {
  const health: Health = { app: "trajkit", version: VERSION, roots: setup.roots };
  const catalogue: Catalogue = {
    sources: listSources(),
    checks: CATALOGUE,
    samples: SAMPLES.map(({ id, verdict, title }) => ({ id, verdict, title })),
    maxUploadBytes: LIMITS.uploadBytes,
  };
  const app = new Hono<Env>();
  app.use(guard);
  app.get("/api/health", (context) => context.json(health));
  app.get("/api/catalogue", (context) => context.json(catalogue));
  app.post("/api/config", async (context) => context.json(await configFrom((await jsonBody(context)) ?? undefined)));
  app.get("/api/settings", (context) => context.json(readSettings(settingsFile())));
  app.put("/api/settings", async (context) => {
    const given = await objectBody(context, ["config", "zipEncoding"]);
    return context.json(saveSettings(settingsFile(), given, context.req.query("replace") !== undefined));
  });
  app.route("/api/jobs", jobRoutes(jobs, setup));
  app.route("/api/jobs", exportRoutes(jobs));
  addPage(app, page);
  app.notFound((context) => context.json(failureOf({ en: "There is no such route.", zh: "没有这个接口。" }), 404));
  app.onError((error, context) => {
    if (error instanceof HttpError) return context.json(failureOf(error.wording), error.status);
    if (error instanceof UsageError) return context.json(failureOf(error.wording), 400);
    return context.json(failureOf(describeFault(error)), 500);
  });
  return app;
}
