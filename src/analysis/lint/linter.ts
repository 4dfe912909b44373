// Lints one session as the project has set it up. Every command that shows or uses findings gets them here.

import { mapValues } from "../../base/collections.js";
import { worded, wordingOf } from "../../base/languages.js";
import type { Reading } from "../../inspect/reading.js";
import type { Model } from "../../model/document.js";
import { Run } from "../../model/run/run.js";
import { maskData, maskLoc, maskWording } from "../../privacy/masking.js";
import { type Added, selectRules } from "./choices.js";
import { applyIgnores } from "./ignores.js";
import { type Finding, type LintResult, lint, type Suppression } from "./lint.js";
import type { TraceReport, Unlinted } from "./report.js";
import type { LintSettings } from "./setup.js";

interface Lintable {
  readonly model: Model;
  readonly inspection: TraceReport["inspection"];
}

/** An agent's log is linted as far as it could be read. A list of steps is a contract, which one bad step breaks. */
export function asLintable({ inspection: whole, model }: Reading): Lintable | { readonly unlinted: Unlinted } {
  const { input, session, source, forced, ruleVersion, verdict, reasons, refusal } = whole;
  const inspection = { input, session, source, forced, ruleVersion, verdict, reasons };
  if (!model)
    return { unlinted: { ...inspection, ...(refusal && worded("nextStep", wordingOf(refusal, "nextStep"))) } };
  // The format allows keys of the user's own.
  const { damaged, unknownTypes } = model.ledger;
  if (model.capabilities.listsSteps && (damaged > 0 || unknownTypes.some(({ level }) => level !== "field"))) {
    const nextStep = {
      en: "Correct or remove that step. A trace with a malformed step is not linted.",
      zh: "请更正或删除该步骤。含有格式错误步骤的轨迹不会被检查。",
    };
    return { unlinted: { ...inspection, verdict: "rejected", ...worded("nextStep", nextStep) } };
  }
  return { model, inspection };
}

export interface LintedRun extends Lintable, LintResult, Pick<TraceReport, "ignored"> {
  readonly run: Run;
  /** The positions of the ignores that accepted a finding. */
  readonly usedIgnores: readonly number[];
}

function maskFinding(finding: Finding, model: Model): Finding {
  const { en: summary, zh: summaryZh } = maskWording(wordingOf(finding, "summary"), model);
  // A signal is the rule's own word, for which the run need not be searched.
  const evidence = mapValues(finding.evidence, (value, key) => maskData(value, key === "signal" ? undefined : model));
  return {
    ...finding,
    summary,
    summaryZh,
    evidence: evidence as Finding["evidence"],
    loc: maskLoc(finding.loc, model),
  };
}

function maskSuppression(suppression: Suppression): Suppression {
  const { en: reason, zh: reasonZh } = maskWording(wordingOf(suppression, "reason"));
  return { ...suppression, reason, reasonZh, evidence: maskData(suppression.evidence) };
}

/** Every report, and every export that holds findings, is made from this result. */
function withoutSecrets({ findings, suppressions, coverage }: LintResult, model: Model): LintResult {
  return {
    findings: findings.map((finding) => maskFinding(finding, model)),
    suppressions: suppressions.map(maskSuppression),
    coverage,
  };
}

export type Linter = (reading: Reading) => LintedRun | { readonly unlinted: Unlinted };

export function createLinter({ rules: ids, tools, sourceTools, ignores, policy }: LintSettings, added: Added): Linter {
  const rules = selectRules(ids, added);
  return (reading) => {
    const lintable = asLintable(reading);
    if ("unlinted" in lintable) return lintable;
    const run = new Run(lintable.model, sourceTools?.get(lintable.model.provenance.source) ?? tools);
    const { findings, ...rest } = withoutSecrets(lint(run, rules, policy), lintable.model);
    return { ...lintable, ...rest, run, ...applyIgnores(findings, lintable.inspection.input, ignores) };
  };
}
