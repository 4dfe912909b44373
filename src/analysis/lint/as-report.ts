import type { AnalysisReport } from "../../model/metamodel.js";
import type { LintedRun } from "./linter.js";
import { alarmsIn } from "./report.js";

/** The linter's findings as elements of the model. One that is only counted would pass for a candidate there. */
export function lintReport({ findings, run }: LintedRun): AnalysisReport {
  return {
    id: "lint",
    kind: "lint",
    loc: run.threads[0].trajectory.loc,
    records: alarmsIn(findings).map((finding) => ({
      kind: finding.rule,
      label: finding.summary,
      labelZh: finding.summaryZh,
      evidenceGrade: finding.tier,
      evidence: [...finding.parts],
      message: finding.message,
      attributes: { findingType: finding.findingType, possibleFalsePositive: finding.possibleFalsePositive },
      loc: finding.loc,
    })),
  };
}
