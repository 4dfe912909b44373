// A suite for each session and one for the batch. A warning passes, and its findings are the case's output.

import type { CheckInfo } from "../../analysis/qc/check.js";
import type { CheckResult, QcReport, SessionResult } from "../../analysis/qc/result.js";
import type { Language } from "../../base/languages.js";
import { junitChunks, type TestCase, type TestSuite } from "../../reports/junit.js";
import { type CheckLabels, checkLabels } from "../../reports/qc-labels.js";
import {
  describeOutcomeIn,
  describeSource,
  findingLines,
  labelled,
  QC_WORDS,
  STATUS_WORDS,
} from "../../reports/qc-words.js";
import { skippedSuites } from "../../reports/skips.js";

/** Without `result`, it is a check of the whole batch. */
function checkCase(check: CheckResult, labels: CheckLabels, result?: SessionResult): TestCase {
  const { language, labelOf } = labels;
  // CI follows a case by its name, so that stays the same whatever the result and the language.
  const name = check.id;
  if (check.status === "pass") return { name };
  const outcome = describeOutcomeIn(result, check, language);
  if (check.status === "skip") {
    const message = check.unchecked ? labelled(QC_WORDS.unchecked[language], outcome, language) : outcome;
    return { name, outcome: { kind: "skipped", message } };
  }
  const message = labelled(labelOf(check), outcome, language);
  const details = findingLines(check, language).join("\n");
  if (check.status === "fail") return { name, outcome: { kind: "failure", message, details } };
  return { name, output: `[${STATUS_WORDS.warn[language]}] ${message}\n${details}` };
}

export function qcJunit(
  { results, batch, skipped }: QcReport,
  catalogue: readonly CheckInfo[],
  language: Language,
): Iterable<string> {
  const labels = checkLabels(catalogue, language);
  return junitChunks("trajkit qc", function* (): Iterable<TestSuite> {
    for (const result of results) {
      const which = [result.session, describeSource(result, language)].filter(Boolean).join(", ");
      yield {
        name: `${result.input} (${which})`,
        cases: result.checks.map((check) => checkCase(check, labels, result)),
      };
    }
    yield* skippedSuites(skipped, language);
    yield { name: QC_WORDS.batch[language], cases: batch.checks.map((check) => checkCase(check, labels)) };
  });
}
