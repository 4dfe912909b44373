import type { Model } from "../../model/document.js";
import type { AnalysisRecord, AnalysisReport } from "../../model/metamodel.js";
import type { SessionResult } from "./result.js";

/** The gate's violations as elements of the model. A violation is a measured fact, and no proof of a fault. */
export function qualityReport({ checks, loc }: SessionResult, model: Model): AnalysisReport {
  const messages = new Map<string | undefined, readonly { readonly id: string }[]>();
  for (const trajectory of model.trajectories) for (const { id, parts } of trajectory.messages) messages.set(id, parts);
  const records = checks.flatMap(({ id, severity, findings, more }) =>
    findings.map(
      (finding, index): AnalysisRecord => ({
        kind: id,
        label: finding.message.en,
        evidenceGrade: "hard_event",
        evidence: messages.get(finding.messageId)?.map((part) => part.id) ?? [],
        message: finding.messageId,
        labelZh: finding.message.zh,
        severity,
        more: index === findings.length - 1 ? more : undefined,
        loc: finding.loc,
      }),
    ),
  );
  return { id: "quality", kind: "quality", loc, records };
}
