// What the gate and the linter say of a session that is to be converted.
import { lintReport } from "../../analysis/lint/as-report.js";
import type { LintedRun } from "../../analysis/lint/linter.js";
import { qualityReport } from "../../analysis/qc/as-report.js";
import type { QcConfig } from "../../analysis/qc/config.js";
import { allowedModels, modelsByReply } from "../../analysis/qc/models-used.js";
import { type SessionResult, withStatus } from "../../analysis/qc/result.js";
import { groupBy } from "../../base/collections.js";
import type { Model } from "../../model/document.js";
import { Run } from "../../model/run/run.js";
import type { Cause } from "../../writers/training/causes.js";
import type { FailedCheck } from "./manifest.js";

export function failedChecks({ checks }: SessionResult): FailedCheck[] {
  return withStatus(checks, "fail").map(({ id, findings, more = 0 }) => ({
    check: id,
    findings: findings.length + more,
    message: findings[0]?.message.en,
    loc: findings[0]?.loc,
  }));
}

/** The replies that made a call with a hard defect, each with the rules that prove it. */
export function defectiveReplies({ run, findings }: LintedRun): { message: string; rules: string[] }[] {
  const messages = run.threads.flatMap((thread) => thread.messages);
  const replies = new Set(messages.flatMap(({ id, role }) => (role === "assistant" ? id : [])));
  const defects = findings.filter(({ tier, message }) => tier === "hard_defect" && replies.has(message));
  return Array.from(
    groupBy(defects, ({ message }) => message),
    ([message, some]) => ({ message, rules: [...new Set(some.map(({ rule }) => rule))] }),
  );
}

/** The replies to keep out of training: those with a hard defect, and those by a model that the gate does not allow. */
export function maskedReplies(
  model: Model,
  defective: readonly { message: string }[] = [],
  gate?: QcConfig,
): Map<string, Cause> {
  const allowed = gate && allowedModels(gate);
  const masked = new Map<string, Cause>(defective.map(({ message }) => [message, "defect"]));
  for (const thread of allowed ? new Run(model).threads : [])
    for (const [reply, name] of modelsByReply(thread)) if (!allowed?.(name)) masked.set(reply.id, "otherModel");
  return masked;
}

/** New reports replace those of their kind that a stored model came with. */
export function withReports(model: Model, linted: LintedRun | undefined, judged: SessionResult | undefined): Model {
  const reports = [linted && lintReport(linted), judged && qualityReport(judged, model)].flatMap(
    (report) => report ?? [],
  );
  const older = model.reports.filter((old) => !reports.some(({ kind, id }) => kind === old.kind || id === old.id));
  const grades = { ...model.grades, AnalysisReport: "derivable", AnalysisRecord: "derivable" } as const;
  return { ...model, grades, reports: [...older, ...reports] };
}
