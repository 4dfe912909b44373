import { admit } from "../../lint/admit.js";
import { selectRules } from "../../lint/choices.js";
import { lintTraces, type Suppression } from "../../lint/lint.js";
import { checkRecord, type RecordCheck } from "../../lint/record-quality.js";
import type { TraceReport, Unlinted } from "../../lint/report.js";
import { tracesOf } from "../../lint/trace.js";
import type { Job } from "../job.js";
import type { CheckSettings } from "./check.js";

export interface Examined {
  readonly inspection: TraceReport["inspection"];
  readonly suppressions: Suppression[];
  readonly record: RecordCheck;
}

export const job: Job<CheckSettings, Examined | { readonly unlinted: Unlinted }> = {
  prepare(settings, plugins) {
    const rules = selectRules(settings.rules, plugins);
    return (reading) => {
      const admitted = admit(reading);
      if ("unlinted" in admitted) return admitted;
      const traces = tracesOf(admitted.model, settings.tools);
      const { suppressions } = lintTraces(traces, rules);
      return { inspection: admitted.inspection, suppressions, record: checkRecord(traces) };
    };
  },
};
