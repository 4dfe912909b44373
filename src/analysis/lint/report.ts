// One linted session, after ignores and baselines. Every report format is made from this.
import type { Language } from "../../base/languages.js";
import { type Worded, type Wording, worded } from "../../base/languages.js";
import type { Skip } from "../../input/skips.js";
import type { Inspection } from "../../inspect/reading.js";
import type { Loc } from "../../model/values.js";
import type { Finding, LintResult } from "./lint.js";
import type { Tier } from "./rule.js";

/** A step as a report shows it, with its text shortened. */
export interface StepView {
  readonly index: number;
  readonly kind: "message" | "call" | "result";
  /** A message's role, or a tool's name. */
  readonly name: string;
  readonly text: string;
  readonly failed?: boolean;
  readonly loc: Loc;
}

export interface TraceReport extends LintResult {
  readonly runId: string;
  readonly inspection: Pick<
    Inspection,
    "input" | "session" | "source" | "forced" | "ruleVersion" | "verdict" | "reasons"
  >;
  readonly calls: number;
  /** Findings that the configuration or a baseline accepts. They are not in `findings`. */
  readonly ignored: readonly (Finding & Readonly<Worded<"reason">>)[];
  /** Where less was checked than in the baseline. */
  readonly gateFailures: readonly string[];
  readonly gateFailuresZh: readonly string[];
  readonly failOn: Tier;
  readonly exitCode: number;
  /** The steps around the findings. They are gathered only for a report that shows them. @internal */
  readonly context?: readonly StepView[];
}

/** An input that could not be linted. */
export type Unlinted = TraceReport["inspection"] & Readonly<Partial<Worded<"nextStep">>>;

export interface CheckReport {
  /** The ids of the rules that were run. Absent means all. */
  readonly rules?: readonly string[];
  readonly reports: readonly TraceReport[];
  readonly unlinted: readonly Unlinted[];
  /** The files and sessions that were not read, and which fail nothing. */
  readonly skipped: readonly Skip[];
  readonly exitCode: number;
}

/** From the least to the most severe. */
export const TIERS = ["candidate", "hard_event", "hard_defect"] as const satisfies readonly Tier[];

export const CHECK_EXIT = { passed: 0, gate: 1, defect: 2, badInput: 3 } as const;

export function reaches(tier: Tier, level: Tier): boolean {
  return TIERS.indexOf(tier) >= TIERS.indexOf(level);
}

export function fails({ tier, informational }: Finding, { failOn }: Pick<TraceReport, "failOn">): boolean {
  return !informational && reaches(tier, failOn);
}

export const gateFailuresIn = (
  report: Pick<TraceReport, "gateFailures" | "gateFailuresZh">,
  language: Language,
): readonly string[] => (language === "zh" ? report.gateFailuresZh : report.gateFailures);

/** The findings that ask for a person's attention. */
export const alarmsIn = (findings: readonly Finding[]): Finding[] => findings.filter((one) => !one.informational);

/** The findings that are only counted. */
export const notesIn = (findings: readonly Finding[]): Finding[] => findings.filter((one) => one.informational);

/** A session's report before its exit code is settled. */
export type Judged = Omit<TraceReport, "exitCode">;

export type Findings = Pick<TraceReport, "findings" | "ignored">;

/** Moves the findings for which there is a reason to `ignored`. */
export function accept<Report extends Findings>(
  report: Report,
  reasonFor: (finding: Finding) => Wording | undefined,
): Report {
  const [findings, ignored]: [Finding[], TraceReport["ignored"][number][]] = [[], [...report.ignored]];
  for (const finding of report.findings) {
    const reason = reasonFor(finding);
    if (reason === undefined) findings.push(finding);
    else ignored.push({ ...finding, ...worded("reason", reason) });
  }
  return { ...report, findings, ignored };
}

function exitCodeOf({ findings, gateFailures, failOn }: Judged): number {
  if (findings.some(({ tier }) => tier === "hard_defect")) return CHECK_EXIT.defect;
  const gated = gateFailures.length > 0 || findings.some((finding) => fails(finding, { failOn }));
  return gated ? CHECK_EXIT.gate : CHECK_EXIT.passed;
}

/** Finding nothing to lint is never a pass. */
export function conclude(
  judged: readonly Judged[],
  unlinted: readonly Unlinted[],
  skipped: readonly Skip[] = [],
): CheckReport {
  const reports = judged.map((report) => ({ ...report, exitCode: exitCodeOf(report) }));
  const floor: number = unlinted.length > 0 || reports.length === 0 ? CHECK_EXIT.badInput : CHECK_EXIT.passed;
  return {
    reports,
    unlinted,
    skipped,
    exitCode: reports.reduce((worst, { exitCode }) => Math.max(worst, exitCode), floor),
  };
}
