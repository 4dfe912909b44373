// Every route of the API, and how test/server-guards.test.ts asks it. A route that is missing here fails that test.
import { unzipped } from "./container-support.js";

export interface Call {
  /** Added to the path. Here and in the body, `:id` stands for the job's id. */
  readonly query?: string;
  readonly body?: unknown;
  /** Whether it gives the input's text where that may be shown. Every other call never does. */
  readonly showsText?: boolean;
  /** The status with which it is refused where text may not be shown, if it is. */
  readonly statusWithoutText?: number;
  /** The export to ask for first. Its id stands for `:export`, and where it is refused, that is the answer. */
  readonly exported?: unknown;
  /** It hands back uploaded files as they came, and is refused for any path. */
  readonly returnsUpload?: boolean;
  /** The text in an answer that is not plain, such as a zip. */
  readonly read?: (bytes: Buffer) => string | Promise<string>;
}

const textOfZip = async (bytes: Buffer) => JSON.stringify(await unzipped(bytes));
const WITH_TEXT = { showsText: true, statusWithoutText: 403 };

/** A route with `:n` is asked for each session. They are asked in this order, and each must succeed at least once. */
export const ROUTES: Record<string, Call | Call[]> = {
  "GET /api/health": {},
  "GET /api/catalogue": {},
  "POST /api/config": { body: {} },
  "PUT /api/settings": { body: { config: { preset: "strict" } } },
  "GET /api/settings": {},
  "GET /api/jobs/:id": {},
  "GET /api/jobs/:id/progress": {},
  "GET /api/jobs/:id/sessions": {},
  "GET /api/jobs/:id/sessions/:n/model": {},
  "GET /api/jobs/:id/sessions/:n/transcript": { showsText: true },
  "GET /api/jobs/:id/quality": { showsText: true },
  "GET /api/jobs/:id/report.json": { showsText: true },
  "GET /api/jobs/:id/report.csv": [{ showsText: true }, { query: "?lang=zh", showsText: true }],
  "GET /api/jobs/:id/report.html": [{ showsText: true }, { query: "?lang=zh", showsText: true }],
  "POST /api/jobs/:id/report.json": { body: { positions: [0, 1, 2] }, showsText: true },
  "POST /api/jobs/:id/report.csv": { body: { positions: [0, 1, 2] }, showsText: true },
  "GET /api/jobs/:id/titles": { showsText: true },
  "GET /api/jobs/:id/stats": {},
  "GET /api/jobs/:id/compare/:other": {},
  "GET /api/jobs/:id/compare/:other/report.html": {},
  "POST /api/jobs/:id/exports/command": [{ body: { to: "html", sessions: [0, 2] } }, { body: { to: "returned" } }],
  "POST /api/jobs/:id/exports": [
    { body: { to: "openai" }, statusWithoutText: 403 },
    { body: { to: "openai", redact: "anchor" } },
  ],
  "GET /api/jobs/:id/exports/:export": [
    ...["openai", "sharegpt", "model"].flatMap((to) => [
      { exported: { to }, ...WITH_TEXT },
      { exported: { to, redact: "secrets" }, ...WITH_TEXT },
      { exported: { to, redact: "anchor" } },
    ]),
    { exported: { to: "html" }, read: textOfZip, ...WITH_TEXT },
    { exported: { to: "html", redact: "anchor" }, read: textOfZip },
    { exported: { to: "returned" }, read: textOfZip, returnsUpload: true },
  ],
  // These change the job, and so come last.
  "POST /api/jobs/:id/runs": { body: {} },
  "DELETE /api/jobs/:id/runs/:run": {},
  "DELETE /api/jobs/:id": {},
  "POST /api/jobs": { body: { sample: "ok" } },
};
