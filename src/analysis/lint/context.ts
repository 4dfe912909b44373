// The steps that a report shows around each finding.
import { asContent } from "../../base/json.js";
import { shortened } from "../../base/words.js";
import type { Model } from "../../model/document.js";
import { outcomeOf } from "../../model/run/outcome.js";
import type { Run } from "../../model/run/run.js";
import type { ThreadStep } from "../../model/run/thread.js";
import { maskSecrets } from "../../privacy/masking.js";
import type { Finding } from "./lint.js";
import type { StepView } from "./report.js";

const NEIGHBOURS = 2;
const TEXT_LENGTH = 400;

/** Of a long run of steps, such as a loop, this many are shown from each end. */
const ENDS = 4;

/** The indices of the steps that show a finding, and of their neighbours, in order. Some may name no step. */
export function indicesAround({ step, evidence: { step_indices: cited } }: Finding): number[] {
  const centres = [step, ...cited.slice(0, ENDS), ...cited.slice(-ENDS)];
  const around = centres.flatMap((centre) =>
    Array.from({ length: 2 * NEIGHBOURS + 1 }, (_, offset) => centre - NEIGHBOURS + offset),
  );
  return [...new Set(around)].sort((a, b) => a - b);
}

function viewOf(step: ThreadStep, model: Model): StepView {
  const { index, kind, loc } = step;
  const view = (name = "", text = ""): StepView => ({
    index,
    kind,
    name: maskSecrets(name, model),
    text: shortened(maskSecrets(text, model), TEXT_LENGTH),
    loc,
  });
  if (step.kind === "message") return view(step.message.role, step.text);
  const { toolName, content, rawArguments } = step.part;
  if (step.kind === "call") return view(toolName, asContent(step.part.arguments) ?? rawArguments);
  return { ...view(toolName, content), ...(outcomeOf(step).kind === "failed" && { failed: true }) };
}

/** Each step once, and only from the threads that have a finding. */
export function contextOf({ model, threads }: Run, findings: readonly Finding[]): StepView[] {
  const cited = new Set(findings.flatMap(({ step, evidence }) => [step, ...evidence.step_indices]));
  const wanted = new Set(findings.flatMap(indicesAround));
  return threads
    .filter(({ steps }) => steps.some(({ index }) => cited.has(index)))
    .flatMap(({ steps }) => steps.filter(({ index }) => wanted.has(index)).map((step) => viewOf(step, model)));
}
