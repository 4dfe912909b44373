// A suite for each session and one for the batch. A warning passes, and its findings are the case's output.

import type { CheckInfo } from "../../analysis/qc/check.js";
import type { CheckResult, QcReport } from "../../analysis/qc/result.js";
import type { Language } from "../../base/languages.js";
import { junitChunks, type TestCase, type TestSuite } from "../../reports/junit.js";
import {
  describeOutcome,
  describeSource,
  findingLines,
  QC_WORDS,
  STATUS_WORDS,
  titlesOf,
} from "../../reports/qc-words.js";
import { skippedSuites } from "../../reports/skips.js";

function checkCase(check: CheckResult, title: string, language: Language): TestCase {
  const name = `${check.id} ${title}`;
  if (check.status === "pass") return { name };
  const message = describeOutcome(check, language);
  if (check.status === "skip") return { name, outcome: { kind: "skipped", message } };
  const details = findingLines(check, language).join("\n");
  if (check.status === "fail") return { name, outcome: { kind: "failure", message, details } };
  return { name, output: `${STATUS_WORDS.warn[language]}: ${message}\n${details}` };
}

export function qcJunit(
  { results, batch, skipped }: QcReport,
  catalogue: readonly CheckInfo[],
  language: Language,
): Iterable<string> {
  const titleOf = titlesOf(catalogue, language);
  const casesOf = (checks: readonly CheckResult[]): TestCase[] =>
    checks.map((check) => checkCase(check, titleOf(check.id), language));
  return junitChunks("trajkit qc", function* (): Iterable<TestSuite> {
    for (const result of results) {
      const which = [result.session, describeSource(result, language)].filter(Boolean).join(", ");
      yield { name: `${result.input} (${which})`, cases: casesOf(result.checks) };
    }
    yield* skippedSuites(skipped, language);
    yield { name: QC_WORDS.batch[language], cases: casesOf(batch.checks) };
  });
}
