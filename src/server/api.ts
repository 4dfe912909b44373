// What the routes take and give. The page imports these types, and nothing else of the server.
import type { Finding as LintFinding } from "../analysis/lint/lint.js";
import type { CheckInfo } from "../analysis/qc/check.js";
import type { SessionResult } from "../analysis/qc/result.js";
import type { Wording } from "../base/languages.js";
import type { Progress } from "../engine/options.js";
import type { Skip } from "../input/skips.js";
import type { Inspection } from "../inspect/reading.js";
import type { Candidate } from "../match/engine.js";
import type { Model } from "../model/document.js";
import type { SourceInfo } from "../sources/listing.js";

/** `GET /api/health` */
export interface Health {
  readonly app: "trajkit";
  readonly version: string;
  /** The folders under which a path may be read. */
  readonly roots: readonly string[];
}

/** `GET /api/catalogue` */
export interface Catalogue {
  readonly sources: readonly SourceInfo[];
  readonly checks: readonly CheckInfo[];
  readonly samples: readonly {
    readonly id: string;
    readonly verdict: Inspection["verdict"];
    readonly title: Wording;
  }[];
  readonly maxUploadBytes: number;
}

/** The body of `POST /api/jobs/:id/runs`, which reads the same input again. What is left out stays, and null clears it. */
export interface RunSettings {
  /** Forces a source. */
  readonly source?: string | null;
  /** What `qc --config` reads. */
  readonly config?: unknown;
  /** What `check --tools` reads. */
  readonly tools?: unknown;
}

/**
 * The JSON body of `POST /api/jobs`. An upload is multipart instead, with each file's relative path as its name.
 * `?lang=` gives the language in whose code page the names in archives are read.
 */
export type JobRequest = RunSettings & ({ readonly path: string } | { readonly sample: string });

/** `GET /api/jobs/:id`, and the answer to each POST. `DELETE /api/jobs/:id` cancels a job and deletes it. */
export interface JobState {
  readonly id: string;
  /** Rises with each run, so that what was fetched for an earlier one is known to be stale. */
  readonly run: number;
  readonly name: string;
  readonly status: "running" | "done" | "failed";
  readonly progress?: Progress;
  readonly error?: string;
  readonly source?: string;
  readonly hasTools: boolean;
  /** Whether text is served as it is. Otherwise it is anchored. */
  readonly showsContent: boolean;
  readonly sessions: number;
  readonly skips: readonly Skip[];
  /** What is probably wrong, and did not stop the run. */
  readonly warnings: readonly string[];
}

/** An item of `GET /api/jobs/:id/sessions`. It holds no message text. Its position is the `:n` of the routes below. */
export interface SessionRow {
  /** Names it in the page's address. It is unique in the job, and stays the same when the job runs again. */
  readonly key: string;
  readonly inspection: Inspection;
  readonly passed: boolean;
  readonly lintFindings: number;
}

/** `GET /api/jobs/:id/sessions/:n/model`. Its text is always anchored, and a refused input has no model. */
export interface ModelDetail {
  readonly inspection: Inspection;
  readonly candidates: readonly Candidate[];
  readonly model?: Model;
}

/** `GET /api/jobs/:id/sessions/:n/transcript`. */
export interface Transcript {
  readonly model: Model;
  readonly lint: readonly Pick<LintFinding, "rule" | "tier" | "summary" | "summaryZh" | "message" | "parts" | "loc">[];
  readonly quality: SessionResult["checks"];
  /** The title of each check, by id. */
  readonly checkTitles: Readonly<Record<string, Wording>>;
}

// `GET /api/jobs/:id/quality` gives a QcReport, with its wording in both languages.
// `GET /api/jobs/:id/report.json`, `.csv` and `.html`, with `?lang=`, give what `qc --report` writes.
// `POST /api/config` takes a configuration, and gives the QcConfig that results from it.

/** The body of every answer whose status is 400 or more. */
export interface Failure {
  readonly error: string;
}
