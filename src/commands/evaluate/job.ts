import { type Criteria, type Dimensions, judge } from "../../analysis/evaluate/judge.js";
import { selectRules } from "../../analysis/lint/choices.js";
import { createLinter } from "../../analysis/lint/linter.js";
import type { TraceReport } from "../../analysis/lint/report.js";
import type { LintSettings } from "../../analysis/lint/setup.js";
import { toJson } from "../../base/json.js";
import type { Job } from "../../engine/job.js";
import { maskData } from "../../privacy/masking.js";
import { annotatedTrace } from "./annotate.js";

export interface Evaluation {
  readonly inspection: TraceReport["inspection"];
  /** Absent where the input could not be read. */
  readonly dimensions?: Dimensions;
  readonly nextStep?: string;
  readonly nextStepZh?: string;
  /** The Agent Trace Schema document as a line of JSON, if it was asked for. */
  readonly trace?: string;
}

interface EvaluateSettings extends Criteria {
  readonly lint: LintSettings;
  readonly trace?: boolean;
}

export const job: Job<EvaluateSettings, Evaluation> = {
  name: "evaluate",
  prepare(settings, plugins) {
    const rules = selectRules(settings.lint.rules, plugins).filter(({ dimension }) => dimension);
    const linter = createLinter({ ...settings.lint, rules: rules.map(({ id }) => id) }, plugins);
    return (reading) => {
      const linted = linter(reading);
      if ("unlinted" in linted) {
        const { nextStep, nextStepZh, ...inspection } = linted.unlinted;
        return { inspection, nextStep, nextStepZh };
      }
      const dimensions = judge(linted, rules, settings);
      const annotated = settings.trace ? annotatedTrace(linted.run, settings, dimensions) : undefined;
      const trace = annotated && toJson(maskData(annotated, linted.model));
      return { inspection: linted.inspection, dimensions, trace };
    };
  },
};
