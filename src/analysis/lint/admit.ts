import type { Reading } from "../../inspect/reading.js";
import type { Model } from "../../model/document.js";
import type { TraceReport, Unlinted } from "./report.js";

interface Admitted {
  readonly model: Model;
  readonly inspection: TraceReport["inspection"];
}

/** An agent's log is linted as far as it could be read. A list of steps is a contract, which one bad step breaks. */
export function admit({ inspection: whole, model }: Reading): Admitted | { readonly unlinted: Unlinted } {
  const { input, session, source, forced, ruleVersion, verdict, reasons, refusal } = whole;
  const inspection = { input, session, source, forced, ruleVersion, verdict, reasons };
  if (!model) return { unlinted: { ...inspection, nextStep: refusal?.nextStep } };
  if (model.capabilities.listsSteps && model.ledger.damaged + model.ledger.unknown > 0) {
    const nextStep = "Correct or remove that step. A trace with a malformed step is not linted.";
    return { unlinted: { ...inspection, verdict: "rejected", nextStep } };
  }
  return { model, inspection };
}
