// One linted session, after ignores and baselines. Every report format is made from this.
import type { Inspection } from "../inspect/reading.js";
import type { Loc } from "../model/values.js";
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
  readonly ignored: readonly (Finding & { readonly reason: string })[];
  /** Where less was checked than in the baseline. */
  readonly gateFailures: readonly string[];
  readonly failOn: Tier;
  readonly exitCode: number;
  /** The steps around the findings. They are gathered only for a report that shows them. */
  readonly context?: readonly StepView[];
}

/** An input that could not be linted. */
export type Unlinted = TraceReport["inspection"] & { readonly nextStep?: string };

export interface CheckReport {
  readonly reports: readonly TraceReport[];
  readonly unlinted: readonly Unlinted[];
  readonly exitCode: number;
}
