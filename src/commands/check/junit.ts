// A suite for each session and a case for each rule. A rule that could check nothing is skipped, and never passed.

import type { Finding } from "../../analysis/lint/lint.js";
import { type CheckReport, fails, type TraceReport, type Unlinted } from "../../analysis/lint/report.js";
import type { RunnableRule } from "../../analysis/lint/rule.js";
import { counted } from "../../base/words.js";
import { junitChunks, type TestCase, type TestSuite } from "../../reports/junit.js";
import { findingWords, gapSentence, whyNotRead } from "../../reports/lint.js";
import { placeInWords } from "../../reports/place.js";
import { skippedSuites } from "../../reports/skips.js";

const lineOf = (finding: Finding): string =>
  `${findingWords(finding)}: ${finding.summary} (${placeInWords(finding.loc)})`;

function ruleCase(report: TraceReport, rule: RunnableRule): TestCase {
  const { id, title } = rule;
  const own = <Item extends { rule: string }>(items: readonly Item[]): Item[] =>
    items.filter((item) => item.rule === id);
  const [findings, ignored, gaps] = [own(report.findings), own(report.ignored), own(report.suppressions)];
  const failing = findings.filter((finding) => fails(finding, report));
  const name = `${id} ${title.en}`;
  const output = [
    ...findings.filter((finding) => !fails(finding, report)).map(lineOf),
    ...ignored.map((finding) => `Accepted (${finding.reason}): ${lineOf(finding)}`),
    ...new Set(gaps.map(gapSentence)),
  ].join("\n");
  if (failing[0]) {
    const message = failing.length === 1 ? failing[0].summary : counted(failing.length, "finding");
    return { name, output, outcome: { kind: "failure", message, details: failing.map(lineOf).join("\n") } };
  }
  const coverage = own(report.coverage);
  const judged =
    coverage.length > 0
      ? coverage.some(({ evaluatable }) => evaluatable > 0)
      : gaps.every(({ evidence }) => evidence.step_indices);
  // A policy is kept only if all of the run keeps it.
  const passes = !("policyKey" in rule) && (judged || findings.length + ignored.length > 0);
  if (!gaps[0] || passes) return { name, output };
  return { name, output, outcome: { kind: "skipped", message: gapSentence(gaps[0]) } };
}

function sessionSuite(report: TraceReport, rules: readonly RunnableRule[]): TestSuite {
  const { inspection, runId, gateFailures } = report;
  const cases = rules.map((rule) => ruleCase(report, rule));
  if (gateFailures.length > 0) {
    const message = "Less was checked than in the baseline.";
    cases.push({ name: "Baseline", outcome: { kind: "failure", message, details: gateFailures.join("\n") } });
  }
  if (inspection.verdict === "partial")
    cases.push({ name: "Read the whole input", outcome: { kind: "skipped", message: whyNotRead(inspection) } });
  return { name: `${inspection.input} (${runId})`, cases };
}

function unlintedSuite(unlinted: Unlinted): TestSuite {
  const outcome = { kind: "error", message: whyNotRead(unlinted) } as const;
  return { name: unlinted.input, cases: [{ name: "Read the input", outcome }] };
}

/** `rules` are those that ran: any other would be shown as passed. */
export function lintJunit(
  { reports, unlinted, skipped }: CheckReport,
  rules: readonly RunnableRule[],
): Iterable<string> {
  const suites = [
    ...reports.map((report) => sessionSuite(report, rules)),
    ...unlinted.map(unlintedSuite),
    ...skippedSuites(skipped, "en"),
  ];
  return junitChunks("trajkit check", () => suites);
}
