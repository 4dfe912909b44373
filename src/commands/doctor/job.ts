import type { Suppression } from "../../analysis/lint/lint.js";
import { createLinter } from "../../analysis/lint/linter.js";
import type { TraceReport, Unlinted } from "../../analysis/lint/report.js";
import type { LintSettings } from "../../analysis/lint/setup.js";
import type { Job } from "../../engine/job.js";
import { maskData } from "../../privacy/masking.js";
import { checkRecord, type RecordCheck } from "./record-quality.js";

export interface Examined {
  readonly inspection: TraceReport["inspection"];
  readonly suppressions: Suppression[];
  readonly record: RecordCheck;
}

export const job: Job<LintSettings, Examined | { readonly unlinted: Unlinted }> = {
  name: "doctor",
  prepare(settings, plugins) {
    const linter = createLinter(settings, plugins);
    return (reading) => {
      const linted = linter(reading);
      if ("unlinted" in linted) return linted;
      const { inspection, suppressions, run } = linted;
      return { inspection, suppressions, record: maskData(checkRecord(run.threads)) };
    };
  },
};
