// The library. Whatever is exported here stays for good.
import type { ConvertOutcome } from "./batch/convert/index.js";
import type { ConvertOptions } from "./batch/convert/settings.js";
import { type Match, matchAll } from "./batch/match-all.js";
import type { InputOptions, Paths } from "./batch/options.js";
import { type BatchOptions, runJob } from "./batch/run-job.js";
import type { Inspection, Reading } from "./inspect/reading.js";

export { UsageError } from "./base/errors.js";
export { type CheckOptions, check } from "./batch/check.js";
export type { ManifestEntry } from "./batch/convert/manifest.js";
export { findSessions as find } from "./batch/find.js";
export type { FoundSession } from "./batch/jobs/find.js";
export { sources } from "./batch/list-sources.js";
export { type QcOptions, type QcOutcome, qc } from "./batch/qc.js";
export { gatherStats as stats } from "./batch/stats.js";
export type { Finding, Suppression } from "./lint/lint.js";
export type { CheckReport, TraceReport } from "./lint/report.js";
export type { Model } from "./model/document.js";
export type { Message, Part, Trajectory } from "./model/metamodel.js";
export type { Grade, Loc, Usage, Verdict } from "./model/values.js";
export type { Plugin } from "./plugins/api.js";
export type { QcConfig } from "./qc/config.js";
export type { BatchSummary, CheckResult, SessionResult } from "./qc/result.js";
export type { SourceInfo } from "./sources/listing.js";
export type { Stats } from "./stats/report.js";
export type { BatchOptions, ConvertOptions, ConvertOutcome, InputOptions, Inspection, Match, Reading };

/** Says which agent wrote each input, without reading it whole. */
export function match(paths: Paths, options?: InputOptions): AsyncIterable<Match> {
  return matchAll(paths, options);
}

/** Reads each session, and says how far it can be trusted. The results hold no message text. */
export function inspect(paths: Paths, options?: BatchOptions): AsyncIterable<Inspection> {
  return runJob(paths, "inspect", undefined, options);
}

/** Reads each session into the model, one at a time. A misrouted or rejected input has an inspection and no model. */
export function read(paths: Paths, options?: InputOptions): AsyncIterable<Reading> {
  return runJob(paths, "read", undefined, { ...options, jobs: 0 });
}

/** Writes the sessions in another format, to `out` or through `write`. Bad options or a failed write throw a UsageError. */
export async function convert(paths: Paths, options: ConvertOptions): Promise<ConvertOutcome> {
  return (await import("./batch/convert/index.js")).convertBatch(paths, options);
}

export { type EvaluateOptions, evaluate } from "./batch/evaluate.js";
export type { Evaluation } from "./batch/jobs/evaluate.js";
export type { FaultName } from "./scorecard/faults.js";
export type { Scenario } from "./scorecard/scenario.js";
export { type Scorecard, type ScorecardOptions, scorecard } from "./scorecard/scorecard.js";
