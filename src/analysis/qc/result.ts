// What the gate says of a session and of a batch. Every report format is made from these.

import type { Ranking } from "../../base/counter.js";
import type { Wording } from "../../base/languages.js";
import type { Skip } from "../../input/skips.js";
import type { Loc, Verdict } from "../../model/values.js";
import type { Finding, Metrics, Severity } from "./check.js";
import type { QcConfig } from "./config.js";

export type Status = "pass" | "fail" | "warn" | "skip";

export interface CheckResult {
  readonly id: string;
  readonly status: Status;
  readonly severity: Severity;
  /** Absent where it was skipped, and `reason` then says why. */
  readonly metrics?: Metrics;
  readonly reason?: Wording;
  /** It applies, and was skipped because the source or the input lacks the facts for it. */
  readonly unchecked?: true;
  /** The first findings, and how many more there are. */
  readonly findings: readonly Finding[];
  readonly more?: number;
}

export function withStatus(checks: readonly CheckResult[], status: Status): CheckResult[] {
  return checks.filter((check) => check.status === status);
}

export const isUncheckedFatal = ({ unchecked, severity }: CheckResult): boolean =>
  unchecked === true && severity === "fatal";

/** The fatal checks that could not run, of which a pass therefore says nothing. */
export function uncheckedIn({ checks }: Pick<SessionResult, "checks">): CheckResult[] {
  return checks.filter(isUncheckedFatal);
}

export interface SessionResult {
  readonly input: string;
  readonly session: string | null;
  readonly source: string | null;
  readonly forced: boolean;
  readonly ruleVersion: string;
  readonly verdict: Verdict;
  /** Where the session starts. */
  readonly loc: Loc;
  /** The models of the main thread's replies. */
  readonly models: readonly string[];
  readonly passed: boolean;
  /** Its own checks, and then each batch check that found something of it. */
  readonly checks: readonly CheckResult[];
  /** The index in `batch.clusters` of the sessions that open as it does. */
  readonly cluster?: number;
  /** The session of this batch that it is a copy of. */
  readonly copyOf?: Place;
}

/** A session, as the results of others name it. */
export type Place = Pick<SessionResult, "input" | "session" | "loc">;

/** Sessions that open with one instruction, or with one template. */
export interface Cluster {
  /** The first one's instruction, shortened and with secrets masked. */
  readonly quote: string;
  readonly size: number;
  readonly exact: boolean;
  /** All of them, in the batch's order. */
  readonly members: readonly Place[];
}

export interface CommonFailure {
  readonly id: string;
  /** The sessions that fail it, and those of them that fail nothing else. */
  readonly count: number;
  readonly alone: number;
}

export interface BatchSummary {
  readonly total: number;
  readonly passed: number;
  /** Null where there are no sessions. */
  readonly passRate: number | null;
  readonly sources: Ranking;
  readonly models: Ranking;
  readonly topFailures: Ranking;
  readonly topWarnings: Ranking;
  /** The checks that fail most of the batch. Absent if there is none. */
  readonly commonFailures?: readonly CommonFailure[];
  /** How many of the sessions that passed had a fatal check that could not run. */
  readonly passedUnchecked: number;
  /** Those checks, by the number of such sessions. */
  readonly topUnchecked: Ranking;
  /** The batch as a whole. What these checks found of one session is in its own result. */
  readonly checks: readonly CheckResult[];
  /** All of them, largest first. */
  readonly clusters: readonly Cluster[];
}

export interface QcReport {
  /** What the batch is called: its folder or archive, and never a whole path. */
  readonly name?: string;
  /** The starts of the inputs' paths that only say where the batch lies. The HTML report leaves them out. */
  readonly roots?: readonly string[];
  readonly config: QcConfig;
  readonly results: readonly SessionResult[];
  readonly batch: BatchSummary;
  /** The files and sessions that were not read. */
  readonly skipped: readonly Skip[];
}

/** Whether it holds only some of its batch's results, such as the rows that a filter left. */
export const isSubset = ({ results, batch }: QcReport): boolean => results.length < batch.total;
