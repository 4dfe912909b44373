// Every route of the API, and how test/server-guards.test.ts asks it. A route that is missing here fails that test.

export interface Call {
  /** Added to the path. Here and in the body, `:id` stands for the job's id. */
  readonly query?: string;
  readonly body?: unknown;
  /** Whether it gives the input's text where that may be shown. Every other call never does. */
  readonly showsText?: boolean;
  /** The status with which it is refused where text may not be shown, if it is. */
  readonly statusWithoutText?: number;
  /** The text in an answer that is not plain, such as a zip. */
  readonly read?: (bytes: Buffer) => string | Promise<string>;
}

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
  // These change the job, and so come last.
  "POST /api/jobs/:id/runs": { body: {} },
  "DELETE /api/jobs/:id/runs/:run": {},
  "DELETE /api/jobs/:id": {},
  "POST /api/jobs": { body: { sample: "ok" } },
};
