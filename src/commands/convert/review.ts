// What the gate and the linter say of a session that is to be converted. Each is loaded only when it is needed.

import { lintReport } from "../../analysis/lint/as-report.js";
import type { Finding } from "../../analysis/lint/lint.js";
import type { LintSettings } from "../../analysis/lint/setup.js";
import { qualityReport } from "../../analysis/qc/as-report.js";
import type { QcConfig } from "../../analysis/qc/config.js";
import type { SessionResult } from "../../analysis/qc/result.js";
import type { Reading } from "../../inspect/reading.js";
import type { Model } from "../../model/document.js";
import type { AnalysisReport } from "../../model/metamodel.js";
import type { Plugins } from "../../plugins/added.js";

type Gate = (reading: Required<Reading>) => { result: SessionResult; report(): AnalysisReport };

/** Gives nothing for a session that `check` would refuse to lint. */
type LintReview = (reading: Reading) => { findings: Finding[]; report(): AnalysisReport } | undefined;

export async function loadGate(config: QcConfig, { checks }: Plugins): Promise<Gate> {
  const [{ judgeSession }, { CHECKS }] = await Promise.all([
    import("../../analysis/qc/judge.js"),
    import("../../analysis/qc/checks/table.js"),
  ]);
  return (reading) => {
    const result = judgeSession(reading, [...CHECKS, ...checks], config, "throw");
    return { result, report: () => qualityReport(result, reading.model) };
  };
}

export async function loadLinter(settings: LintSettings, plugins: Plugins): Promise<LintReview> {
  const linter = (await import("../../analysis/lint/linter.js")).createLinter(settings, plugins);
  return (reading) => {
    const linted = linter(reading);
    if ("unlinted" in linted) return undefined;
    const { findings, run } = linted;
    return { findings, report: () => lintReport(findings, run.threads[0].trajectory.loc) };
  };
}

/** The replies that made a call with a hard defect, each with the rules that prove it. */
export function defectiveReplies({ trajectories }: Model, findings: readonly Finding[]): Map<string, string[]> {
  const replies = new Set(
    trajectories.flatMap(({ messages }) => messages.flatMap(({ id, role }) => (role === "assistant" ? id : []))),
  );
  const defective = new Map<string, string[]>();
  for (const { tier, message, rule } of findings) {
    if (tier === "hard_defect" && replies.has(message))
      defective.set(message, [...new Set([...(defective.get(message) ?? []), rule])]);
  }
  return defective;
}

/** New reports replace those of their kind that a stored model came with. */
export function withReports(model: Model, reports: readonly AnalysisReport[]): Model {
  const older = model.reports.filter((old) => !reports.some(({ kind, id }) => kind === old.kind || id === old.id));
  const grades = { ...model.grades, AnalysisReport: "derivable", AnalysisRecord: "derivable" } as const;
  return { ...model, grades, reports: [...older, ...reports] };
}
