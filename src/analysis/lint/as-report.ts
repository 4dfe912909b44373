import type { AnalysisReport } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import type { Finding } from "./lint.js";

/** The linter's findings as elements of the model. `loc` is where the session starts. */
export function lintReport(findings: readonly Finding[], loc: Loc): AnalysisReport {
  return {
    id: "lint",
    kind: "lint",
    loc,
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
