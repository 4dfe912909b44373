// What the routes take and give. The page imports these types, and nothing else of the server.
import type { CallCounts } from "../analysis/call-counts.js";
import type { Finding as LintFinding } from "../analysis/lint/lint.js";
import type { CheckInfo } from "../analysis/qc/check.js";
import type { QcConfig } from "../analysis/qc/config.js";
import type { SessionResult } from "../analysis/qc/result.js";
import type { Wording } from "../base/languages.js";
import type { Progress } from "../engine/options.js";
import type { Skip } from "../input/skips.js";
import type { Inspection } from "../inspect/reading.js";
import type { Candidate } from "../match/engine.js";
import type { Model } from "../model/document.js";
import type { SourceInfo } from "../sources/listing.js";
import type { Annotations } from "../writers/transcript/annotations.js";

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

/** How an input is read and judged. What is left out stays, and null clears it, also inside the two maps. */
export interface RunSettings {
  /** Forces a source on every file. */
  readonly source?: string | null;
  /** Forces sources on single files, by the `input` of their inspection. */
  readonly fileSources?: Readonly<Record<string, string | null>> | null;
  /** What `qc --config` reads. */
  readonly config?: unknown;
  /** What `check --tools` reads, for every session. */
  readonly tools?: unknown;
  /** The same for the sessions of one source, by its id. */
  readonly sourceTools?: Readonly<Record<string, unknown>> | null;
  /** What `--zip-encoding` takes. */
  readonly zipEncoding?: string | null;
}

/** The body of `POST /api/jobs/:id/runs`, which reads the same input again. */
export interface RunRequest extends RunSettings {
  /** The run whose settings are changed: the one that has results, or the one before it. By default the latest. */
  readonly from?: number;
}

/**
 * The JSON body of `POST /api/jobs`. An upload is multipart instead, with each file's relative path as its name, and
 * RunSettings as JSON in the field `settings`. `?lang=` gives the language in whose code page the names in archives are read.
 */
export type JobRequest = RunSettings & ({ readonly path: string } | { readonly sample: string });

/** The body of `PUT /api/settings`. The page sends them with each new job, and the server never applies them by itself. */
export type UserSettings = Pick<RunSettings, "config"> & { readonly zipEncoding?: string };

/** `GET /api/settings`. With an `error`, the file cannot be used, and `PUT` needs `?replace` to set it aside. */
export interface SavedSettings extends Partial<Failure> {
  /** Absent where none were saved. */
  readonly settings?: UserSettings;
}

/** The settings of a run, without the content of its tools. */
export interface UsedSettings {
  readonly config: QcConfig;
  readonly source?: string;
  readonly fileSources: Readonly<Record<string, string>>;
  /** Whether tools were given for every session. */
  readonly hasTools: boolean;
  /** The sources that were given tools of their own. */
  readonly sourcesWithTools: readonly string[];
  readonly zipEncoding?: string;
}

export interface RunTotals {
  readonly sessions: number;
  readonly passed: number;
  readonly lintFindings: number;
}

export interface ReplacedRun extends UsedSettings, RunTotals {
  readonly run: number;
  /** How many of its sessions have had their result reversed. Equal totals may hide that. */
  readonly nowPassing: number;
  readonly nowFailing: number;
}

/**
 * `GET /api/jobs/:id`, and the answer to each POST: the job's latest run. `DELETE /api/jobs/:id` deletes the job.
 * `DELETE /api/jobs/:id/runs/:run` cancels a later run, or forgets one that failed, and gives the state before it.
 */
export interface JobState extends UsedSettings, RunTotals, Partial<Failure> {
  readonly id: string;
  /** Rises with each run. With `?run=`, a route gives the results of that run, or 409 once a newer one has replaced them. */
  readonly run: number;
  readonly name: string;
  readonly status: "running" | "done" | "failed";
  readonly progress?: Progress;
  /** Whether text is served as it is. Otherwise it is anchored. */
  readonly showsContent: boolean;
  readonly skips: readonly Skip[];
  /** What is probably wrong, and did not stop the run. */
  readonly warnings: readonly string[];
  readonly warningsZh: readonly string[];
  /** Until this run is done: the last one that was, whose results are still there. */
  readonly finished?: JobState;
  /** Once this run is done: the one whose results it replaced. */
  readonly replaced?: ReplacedRun;
}

/** `GET /api/jobs/:id/progress`, which stays small enough to be polled. */
export type JobProgress = Pick<JobState, "run" | "status" | "progress">;

/** An item of `GET /api/jobs/:id/sessions`. It holds no message text. Its position is the `:n` of the routes below. */
export interface SessionRow extends Pick<SessionResult, "passed" | "models" | "cluster"> {
  /** Names it in the page's address. It is unique in the job, and stays the same when the job runs again. */
  readonly key: string;
  readonly inspection: Inspection;
  /** Its number among the sessions of its file, as `--session FILE#N` takes it. One that has no model has none. */
  readonly place?: number;
  /** Null where it could not be linted. */
  readonly lintFindings: number | null;
  /** ISO 8601. */
  readonly startedAt?: string;
  /** In US dollars. `estimated`: some of it is by the price list. Unless it is `complete`, it is a lower bound. */
  readonly cost?: { readonly amount: number; readonly estimated: boolean; readonly complete: boolean };
  /** The ids of the checks that failed, that warned, and that are fatal and could not run. */
  readonly failures: readonly string[];
  readonly warnings: readonly string[];
  readonly unchecked: readonly string[];
  /** What the checks of the whole batch found of it, without quotes. Its transcript is written before that is known. */
  readonly batchChecks?: SessionResult["checks"];
}

/** `GET /api/jobs/:id/titles`, by position. Null where a session has no title or prompt, or its text is not shown. */
export type Titles = readonly (string | null)[];

/** `GET /api/jobs/:id/sessions/:n/model`. Its text is always anchored, and a refused input has no model. */
export interface ModelDetail {
  readonly inspection: Inspection;
  readonly candidates: readonly Candidate[];
  readonly model?: Model;
  readonly callCounts?: CallCounts;
}

/** `GET /api/jobs/:id/sessions/:n/transcript`. */
export interface Transcript extends Annotations {
  readonly model: Model;
  readonly lint: readonly Pick<LintFinding, "rule" | "tier" | "summary" | "summaryZh" | "message" | "parts" | "loc">[];
  readonly quality: SessionResult["checks"];
  /** The title of each check, by id. */
  readonly checkTitles: Readonly<Record<string, Wording>>;
}

// `GET /api/jobs/:id/quality` gives a QcReport, with its wording in both languages.
// `GET /api/jobs/:id/report.json`, `.csv` and `.html`, with `?lang=`, give what `qc --report` writes.
// A POST of `{ positions }` to the first two gives only those rows.
// `GET /api/jobs/:id/stats` gives a Stats, and `GET /api/jobs/:id/compare/:other` a Comparison.
// `POST /api/config` takes a configuration, and gives the QcConfig that results from it.

/** The body of every answer whose status is 400 or more. */
export interface Failure {
  readonly error: string;
  readonly errorZh: string;
}
