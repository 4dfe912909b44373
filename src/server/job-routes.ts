// The routes under /api/jobs.
import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { LintSettings } from "../analysis/lint/setup.js";
import { CATALOGUE } from "../analysis/qc/catalogue.js";
import type { QcReport } from "../analysis/qc/result.js";
import { errorCode, UsageError } from "../base/errors.js";
import { LANGUAGES, type Language } from "../base/languages.js";
import { oneOf } from "../base/one-of.js";
import { QC_FORMATS } from "../commands/qc/formats.js";
import { answerFile, QUALITY_FILE, SESSION_ANSWERS, SESSIONS_FILE } from "./answers.js";
import type { JobState } from "./api.js";
import type { Env } from "./guard.js";
import type { JobInput, ServerJob } from "./job.js";
import type { Jobs } from "./jobs.js";
import { objectBody } from "./requests.js";
import { inputAtPath } from "./roots.js";
import { receiveSample } from "./samples.js";
import { type Settings, settingsFrom } from "./settings.js";
import { checkUploadSize, receiveFile, receiveForm } from "./upload.js";

export interface ServerSetup {
  readonly roots: readonly string[];
  readonly showContent: boolean;
  readonly lint: LintSettings;
  readonly zipEncoding?: string;
}

const SETTING_KEYS = ["source", "config", "tools"];
const MEDIA_TYPES = {
  json: "application/json",
  csv: "text/csv; charset=utf-8",
  html: "text/html; charset=utf-8",
} as const;
const REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

const languageOf = (context: Context<Env>): Language => oneOf("language", context.req.query("lang") ?? "en", LANGUAGES);

async function createJob(context: Context<Env>, jobs: Jobs, setup: ServerSetup): Promise<JobState> {
  const defaults = await settingsFrom({}, { given: {}, project: setup.lint });
  const naming = { language: languageOf(context), zipEncoding: setup.zipEncoding };
  const add = (settings: Settings, receive: (folder: string) => JobInput | Promise<JobInput>): Promise<JobState> =>
    jobs.add(settings, async (folder) => ({ ...(await receive(folder)), ...naming }));
  const { incoming } = context.env;
  const { headers } = incoming;
  checkUploadSize(Number(headers["content-length"] ?? 0));
  if (/^multipart\//i.test(headers["content-type"] ?? ""))
    return add(defaults, (folder) => receiveForm(incoming, headers, folder));
  const name = context.req.query("name");
  if (name !== undefined) return add(defaults, (folder) => receiveFile(incoming, name, folder));
  const { path, sample, ...given } = await objectBody(context, ["path", "sample", ...SETTING_KEYS]);
  const settings = await settingsFrom(given, defaults);
  if (typeof sample === "string" && path === undefined) return add(settings, (folder) => receiveSample(sample, folder));
  if (typeof path !== "string" || path === "" || sample !== undefined)
    throw new UsageError('Give either "path" or "sample", or upload files.');
  const input = inputAtPath(path, setup.roots, setup.showContent);
  return add(settings, () => input);
}

function answerPath({ state, answersFolder }: ServerJob, file: string): string {
  if (state.status === "done") return join(answersFolder, file);
  throw new HTTPException(409, { message: state.error ?? "The job is still running. Ask again when it is done." });
}

const webStream = (stream: Readable): ReadableStream => Readable.toWeb(stream) as ReadableStream;

async function sendAnswer(context: Context<Env>, job: ServerJob, file: string): Promise<Response> {
  const handle = await open(answerPath(job, file)).catch((error: unknown) => {
    if (errorCode(error) !== "ENOENT") throw error;
    throw new HTTPException(404, { message: "There is no such session, or it was refused and has no transcript." });
  });
  const headers = { "content-type": MEDIA_TYPES.json };
  if (context.env.incoming.method !== "HEAD") return context.body(webStream(handle.createReadStream()), 200, headers);
  await handle.close();
  return context.body(null, 200, headers);
}

async function sendReport(context: Context<Env>, job: ServerJob, format: keyof typeof MEDIA_TYPES): Promise<Response> {
  const language = languageOf(context);
  const report = JSON.parse(await readFile(answerPath(job, QUALITY_FILE), "utf8")) as QcReport;
  const bytes = Readable.from(QC_FORMATS[format](report, CATALOGUE, language), { objectMode: false });
  context.header("content-security-policy", REPORT_POLICY);
  context.header("content-disposition", `attachment; filename="report.${format}"`);
  return context.body(webStream(bytes), 200, { "content-type": MEDIA_TYPES[format] });
}

export function jobRoutes(jobs: Jobs, setup: ServerSetup): Hono<Env> {
  const jobOf = (context: Context<Env>): ServerJob => jobs.get(context.req.param("id") ?? "");
  const routes = new Hono<Env>()
    .post("/", async (context) => context.json(await createJob(context, jobs, setup), 202))
    .get("/:id", (context) => context.json(jobOf(context).state))
    .delete("/:id", async (context) => {
      await jobs.delete(context.req.param("id"));
      return context.body(null, 204);
    })
    .post("/:id/runs", async (context) => {
      const changes = await objectBody(context, SETTING_KEYS);
      const job = jobOf(context);
      return context.json(job.run(await settingsFrom(changes, job.settings)), 202);
    })
    .get("/:id/sessions", (context) => sendAnswer(context, jobOf(context), SESSIONS_FILE))
    .get("/:id/quality", (context) => sendAnswer(context, jobOf(context), QUALITY_FILE));
  for (const kind of SESSION_ANSWERS) {
    routes.get(`/:id/sessions/:n{[0-9]+}/${kind}`, (context) =>
      sendAnswer(context, jobOf(context), answerFile(Number(context.req.param("n")), kind)),
    );
  }
  for (const format of ["json", "csv", "html"] as const)
    routes.get(`/:id/report.${format}`, (context) => sendReport(context, jobOf(context), format));
  return routes;
}
