import type { AnalysisReport } from "../../model/metamodel.js";
import type { LintedRun } from "./linter.js";

/** The linter's findings as elements of the model. */
export function lintReport({ findings, run }: LintedRun): AnalysisReport {
  return {
    id: "lint",
    kind: "lint",
    loc: run.threads[0].trajectory.loc,
    records: findings.map((finding) => ({
      kind: finding.rule,
      label: finding.summary,
      evidenceGrade: finding.tier,
      evidence: [...finding.parts],
      message: finding.message,
      attributes: { findingType: finding.findingType, possibleFalsePositive: finding.possibleFalsePositive },
      loc: finding.loc,
    })),
  };
}
