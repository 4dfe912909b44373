import { type Dimensions, judge, type Standard } from "../../analysis/evaluate/judge.js";
import { admit } from "../../analysis/lint/admit.js";
import type { TraceReport } from "../../analysis/lint/report.js";
import { toJson } from "../../base/json.js";
import type { Job } from "../../engine/job.js";
import { annotatedTrace } from "./annotate.js";

export interface Evaluation {
  readonly inspection: TraceReport["inspection"];
  /** Absent where the input could not be read. */
  readonly dimensions?: Dimensions;
  readonly nextStep?: string;
  /** The Agent Trace Schema document as a line of JSON, if it was asked for. */
  readonly trace?: string;
}

export const job: Job<Standard & { readonly trace?: boolean }, Evaluation> = {
  name: "evaluate",
  prepare: (settings, plugins) => (reading) => {
    const admitted = admit(reading);
    if ("unlinted" in admitted) {
      const { nextStep, ...inspection } = admitted.unlinted;
      return { inspection, nextStep };
    }
    const { model, inspection } = admitted;
    const dimensions = judge(model, settings, plugins.rules);
    const trace = settings.trace ? toJson(annotatedTrace(model, settings, dimensions)) : undefined;
    return { inspection, dimensions, trace };
  },
};
