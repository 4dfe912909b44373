import { admit } from "../../analysis/lint/admit.js";
import { selectRules } from "../../analysis/lint/choices.js";
import { lint } from "../../analysis/lint/lint.js";
import type { Linted, Unlinted } from "../../analysis/lint/report.js";
import { sum } from "../../base/collections.js";
import type { Job } from "../../engine/job.js";
import { withLines } from "../../input/pointer-line.js";
import { Run } from "../../model/run/run.js";
import type { ToolsFile } from "../../model/run/tool-spec.js";

export interface CheckSettings {
  readonly rules?: readonly string[];
  readonly tools?: ToolsFile;
  /** Whether to gather the steps around each finding. */
  readonly context?: boolean;
}

export const job: Job<CheckSettings, Linted | { readonly unlinted: Unlinted }> = {
  name: "check",
  async prepare(settings, plugins) {
    const rules = selectRules(settings.rules, plugins);
    const views = settings.context ? await import("../../analysis/lint/context.js") : undefined;
    return (reading, file) => {
      const admitted = admit(reading);
      if ("unlinted" in admitted) return admitted;
      const { model, inspection } = admitted;
      const threads = new Run(model, settings.tools).threads;
      const result = lint(threads, rules);
      return {
        ...result,
        findings: file ? withLines(result.findings, file) : result.findings,
        context: views?.contextOf(threads, result.findings),
        runId: inspection.session ?? "",
        inspection,
        calls: sum(threads.map(({ calls }) => calls.length)),
      };
    };
  },
};
