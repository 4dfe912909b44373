// A suite for each session and a case for each rule. A rule that could check nothing is skipped, and never passed.

import type { Finding } from "../../analysis/lint/lint.js";
import {
  type CheckReport,
  fails,
  gateFailuresIn,
  type TraceReport,
  type Unlinted,
} from "../../analysis/lint/report.js";
import type { RunnableRule } from "../../analysis/lint/rule.js";
import { type Language, type Wording, wordingOf } from "../../base/languages.js";
import { counted, grouped } from "../../base/words.js";
import { junitChunks, type TestCase, type TestSuite } from "../../reports/junit.js";
import { findingWords, gapSentence, whyNotRead } from "../../reports/lint.js";
import { placeInWords } from "../../reports/place.js";
import { skippedSuites } from "../../reports/skips.js";

const WORDS = {
  baseline: { en: "Baseline", zh: "基线" },
  lessChecked: { en: "Less was checked than in the baseline.", zh: "检查范围比基线小。" },
  readWhole: { en: "Read the whole input", zh: "完整读取输入" },
  read: { en: "Read the input", zh: "读取输入" },
} as const satisfies Record<string, Wording>;

const describe = (finding: Finding): Wording => ({
  en: `${findingWords(finding).en}: ${finding.summary} (${placeInWords(finding.loc, "en")})`,
  zh: `${findingWords(finding).zh}：${finding.summaryZh}（${placeInWords(finding.loc, "zh")}）`,
});

const accepted = (finding: TraceReport["ignored"][number]): Wording => ({
  en: `Accepted (${finding.reason}): ${describe(finding).en}`,
  zh: `已接受（${finding.reasonZh}）：${describe(finding).zh}`,
});

function ruleCase(report: TraceReport, rule: RunnableRule, language: Language): TestCase {
  const lineOf = (finding: Finding): string => describe(finding)[language];
  const { id, title } = rule;
  const own = <Item extends { rule: string }>(items: readonly Item[]): Item[] =>
    items.filter((item) => item.rule === id);
  const [findings, ignored, gaps] = [own(report.findings), own(report.ignored), own(report.suppressions)];
  const failing = findings.filter((finding) => fails(finding, report));
  const name = `${id} ${title[language]}`;
  const output = [
    ...findings.filter((finding) => !fails(finding, report)).map(lineOf),
    ...ignored.map((finding) => accepted(finding)[language]),
    ...new Set(gaps.map((gap) => gapSentence(gap)[language])),
  ].join("\n");
  if (failing[0]) {
    const several = { en: counted(failing.length, "finding"), zh: `${grouped(failing.length)} 个问题` };
    const message = (failing.length === 1 ? wordingOf(failing[0], "summary") : several)[language];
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
  return { name, output, outcome: { kind: "skipped", message: gapSentence(gaps[0])[language] } };
}

function sessionSuite(report: TraceReport, rules: readonly RunnableRule[], language: Language): TestSuite {
  const { inspection, runId } = report;
  const gateFailures = gateFailuresIn(report, language);
  const cases = rules.map((rule) => ruleCase(report, rule, language));
  if (gateFailures.length > 0) {
    const message = WORDS.lessChecked[language];
    cases.push({
      name: WORDS.baseline[language],
      outcome: { kind: "failure", message, details: gateFailures.join("\n") },
    });
  }
  if (inspection.verdict === "partial")
    cases.push({
      name: WORDS.readWhole[language],
      outcome: { kind: "skipped", message: whyNotRead(inspection)[language] },
    });
  return { name: `${inspection.input} (${runId})`, cases };
}

function unlintedSuite(unlinted: Unlinted, language: Language): TestSuite {
  const outcome = { kind: "error", message: whyNotRead(unlinted)[language] } as const;
  return { name: unlinted.input, cases: [{ name: WORDS.read[language], outcome }] };
}

/** `rules` are those that ran: any other would be shown as passed. */
export function lintJunit(
  { reports, unlinted, skipped }: CheckReport,
  rules: readonly RunnableRule[],
  language: Language,
): Iterable<string> {
  const suites = [
    ...reports.map((report) => sessionSuite(report, rules, language)),
    ...unlinted.map((input) => unlintedSuite(input, language)),
    ...skippedSuites(skipped, language),
  ];
  return junitChunks("trajkit check", () => suites);
}
