import { admit } from "../../analysis/lint/admit.js";
import { selectRules } from "../../analysis/lint/choices.js";
import { lint, type Suppression } from "../../analysis/lint/lint.js";
import { checkRecord, type RecordCheck } from "../../analysis/lint/record-quality.js";
import type { TraceReport, Unlinted } from "../../analysis/lint/report.js";
import type { Job } from "../../engine/job.js";
import { Run } from "../../model/run/run.js";
import type { CheckSettings } from "../check/job.js";

export interface Examined {
  readonly inspection: TraceReport["inspection"];
  readonly suppressions: Suppression[];
  readonly record: RecordCheck;
}

export const job: Job<CheckSettings, Examined | { readonly unlinted: Unlinted }> = {
  name: "doctor",
  prepare(settings, plugins) {
    const rules = selectRules(settings.rules, plugins);
    return (reading) => {
      const admitted = admit(reading);
      if ("unlinted" in admitted) return admitted;
      const threads = new Run(admitted.model, settings.tools).threads;
      const { suppressions } = lint(threads, rules);
      return { inspection: admitted.inspection, suppressions, record: checkRecord(threads) };
    };
  },
};
