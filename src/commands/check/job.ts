import { contextOf } from "../../analysis/lint/context.js";
import { createLinter, type LintedRun } from "../../analysis/lint/linter.js";
import type { Judged, Unlinted } from "../../analysis/lint/report.js";
import type { LintSettings } from "../../analysis/lint/setup.js";
import { sum } from "../../base/collections.js";
import type { Job } from "../../engine/job.js";
import { withLines } from "../../input/pointer-line.js";

interface CheckSettings extends LintSettings {
  /** Whether to gather the steps around each finding. */
  readonly context?: boolean;
}

interface Checked extends Pick<LintedRun, "usedIgnores"> {
  readonly report: Omit<Judged, "gateFailures" | "gateFailuresZh" | "failOn">;
}

export const job: Job<CheckSettings, Checked | { readonly unlinted: Unlinted }> = {
  name: "check",
  prepare(settings, plugins) {
    const linter = createLinter(settings, plugins);
    return (reading, file) => {
      const linted = linter(reading);
      if ("unlinted" in linted) return linted;
      const { run, inspection, findings, ignored, suppressions, coverage, usedIgnores } = linted;
      const report = {
        findings: file ? withLines(findings, file) : findings,
        suppressions,
        coverage,
        context: settings.context ? contextOf(run, findings) : undefined,
        runId: inspection.session ?? "",
        inspection,
        calls: sum(run.threads.map(({ calls }) => calls.length)),
        ignored: file ? withLines(ignored, file) : ignored,
      };
      return { report, usedIgnores };
    };
  },
};
