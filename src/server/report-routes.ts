// The routes that make a report from what a run left: the quality gate's, and a comparison of two jobs.
import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import * as z from "zod";
import { CATALOGUE } from "../analysis/qc/catalogue.js";
import type { QcReport } from "../analysis/qc/result.js";
import { UsageError } from "../base/errors.js";
import { comparisonHtml } from "../commands/compare/html.js";
import { QC_FORMATS } from "../commands/qc/formats.js";
import { QUALITY_FILE, readAnswer } from "./answers.js";
import { attachmentOf } from "./attachment.js";
import { type Compared, compareRuns } from "./comparing.js";
import type { Env } from "./guard.js";
import type { Jobs } from "./jobs.js";
import { requestedRun } from "./requested-run.js";
import { languageOf, objectBody } from "./requests.js";

const MEDIA_TYPES = {
  json: "application/json",
  csv: "text/csv; charset=utf-8",
  html: "text/html; charset=utf-8",
} as const;
type Format = keyof typeof MEDIA_TYPES;

const REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
const ENDINGS = { en: "-quality", zh: "-质检" };
const FILTERED = { en: "-filtered", zh: "-筛选" };

function send(context: Context<Env>, chunks: Iterable<string>, format: Format): Response {
  const bytes = Readable.toWeb(Readable.from(chunks, { objectMode: false })) as ReadableStream;
  context.header("content-security-policy", REPORT_POLICY);
  return context.body(bytes, 200, { "content-type": MEDIA_TYPES[format] });
}

/** The summary stays that of the whole batch. */
function withRows(report: QcReport, positions: unknown): QcReport {
  const { length } = report.results;
  const { data } = z.array(z.int().min(0).lt(length)).safeParse(positions);
  if (data) return { ...report, results: data.flatMap((position) => report.results[position] ?? []) };
  throw new UsageError({
    en: `"positions" must list sessions by their positions, from 0 to ${length - 1}.`,
    zh: `"positions" 必须是会话序号的列表，序号从 0 到 ${length - 1}。`,
  });
}

export function reportRoutes(jobs: Jobs): Hono<Env> {
  async function sendQuality(context: Context<Env>, format: Format): Promise<Response> {
    const body = context.req.method === "POST" ? await objectBody(context, ["positions"]) : undefined;
    const [run, language] = [requestedRun(context, jobs), languageOf(context)];
    const whole = await readAnswer<QcReport>(run.folder, QUALITY_FILE);
    const report = body ? withRows(whole, body.positions) : whole;
    const ending = `${ENDINGS[language]}${body ? FILTERED[language] : ""}.${format}`;
    context.header("content-disposition", attachmentOf(run.input.name, ending));
    return send(context, QC_FORMATS[format](report, CATALOGUE, language), format);
  }
  const compared = (context: Context<Env>): Promise<Compared> => {
    const [a, other] = [requestedRun(context, jobs), jobs.get(context.req.param("other") ?? "")];
    return compareRuns({ a, b: other.finishedRun(other.state.finished?.run) }, other.anchorKey);
  };
  return new Hono<Env>()
    .on(["GET", "POST"], "/:id/report.json", (context) => sendQuality(context, "json"))
    .on(["GET", "POST"], "/:id/report.csv", (context) => sendQuality(context, "csv"))
    .get("/:id/report.html", (context) => sendQuality(context, "html"))
    .get("/:id/compare/:other", async (context) => context.json((await compared(context)).comparison))
    .get("/:id/compare/:other/report.html", async (context) => {
      const { comparison, writeTask } = await compared(context);
      return send(context, comparisonHtml(comparison, languageOf(context), writeTask), "html");
    });
}
