import { type JudgedSession, QUALITY_GATE } from "../../analysis/qc/aggregation.js";
import { CHECKS } from "../../analysis/qc/checks/table.js";
import type { QcConfig } from "../../analysis/qc/config.js";
import { type CheckResult, isUncheckedFatal } from "../../analysis/qc/result.js";
import type { Job } from "../../engine/job.js";
import type { InputFile } from "../../input/file.js";
import { withLines } from "../../input/pointer-line.js";

export interface QcSettings {
  readonly config: QcConfig;
  /**
   * Less detail is cheaper to send. `violations` keeps the checks with findings, and the fatal ones that could not run.
   * `verdicts` also does not read a JSON document again for the lines of its findings.
   */
  readonly detail: "everything" | "violations" | "verdicts";
}

const needsMention = (check: CheckResult): boolean => check.findings.length > 0 || isUncheckedFatal(check);

/** The file is read once for all checks. */
function withFindingLines(checks: readonly CheckResult[], file: InputFile): CheckResult[] {
  const all = checks.flatMap(({ findings }) => findings);
  const placed = withLines(all, file);
  return checks.map((check) => ({ ...check, findings: placed.splice(0, check.findings.length) }));
}

export const job: Job<QcSettings, JudgedSession> = {
  name: "qc",
  isDelivery: () => true,
  prepare({ config, detail }, plugins) {
    const gate = { config, checks: [...CHECKS, ...plugins.checks] };
    return (reading, file) => {
      const { result, facts } = QUALITY_GATE.factsOf(reading, gate);
      const kept = detail === "everything" ? result.checks : result.checks.filter(needsMention);
      const checks = file && detail !== "verdicts" ? withFindingLines(kept, file) : kept;
      return { result: { ...result, checks }, facts };
    };
  },
};
