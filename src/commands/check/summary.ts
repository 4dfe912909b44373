// The end of a lint run, for a terminal. What was not checked is always said.
import { gapsOf, type RuleGap } from "../../analysis/lint/gaps.js";
import { alarmsIn, CHECK_EXIT, type CheckReport, notesIn, type TraceReport } from "../../analysis/lint/report.js";
import { TIER_WORDS } from "../../analysis/lint/tier-words.js";
import { groupBy, sum } from "../../base/collections.js";
import type { Wording } from "../../base/languages.js";
import { counted, grouped, joined, wordedSentence } from "../../base/words.js";
import { GRAVEST_FIRST, gapLines } from "../../reports/lint.js";
import { skippedLines } from "../../reports/skips.js";
import { forcedMark, indent } from "../../reports/terminal.js";
import { isShown, type LintView, labelsOf } from "./text.js";

const NOT_CHECKED: Wording = {
  en: "Not checked (`trajkit doctor` says what would help):",
  zh: "未检查（补救办法见 `trajkit doctor`）：",
};

function countsLine(view: LintView, reports: readonly TraceReport[]): Wording {
  const findings = reports.flatMap((report) => alarmsIn(report.findings));
  const counts = GRAVEST_FIRST.map((tier) => {
    const [{ length }, { en, zh }] = [findings.filter((one) => one.tier === tier), TIER_WORDS[tier].name];
    return { en: counted(length, en), zh: `${grouped(length)} 个${zh}` };
  });
  const tiers = joined(counts, { en: ", ", zh: "，" });
  const hidden = reports.some((report) => alarmsIn(report.findings).some((finding) => !isShown(finding, report, view)));
  const ignored = sum(reports.map((report) => report.ignored.length));
  const calls = sum(reports.map((report) => report.calls));
  return {
    en: `${counted(reports.length, "session")}, ${counted(calls, "tool call")}: ${tiers.en}${hidden ? " (--include-candidates shows them)" : ""}${ignored > 0 ? `, ${grouped(ignored)} ignored` : ""}.`,
    zh: `${grouped(reports.length)} 个会话，${grouped(calls)} 次工具调用：${tiers.zh}${hidden ? "（加 --include-candidates 可显示）" : ""}${ignored > 0 ? `，已忽略 ${grouped(ignored)} 个` : ""}。`,
  };
}

function noteLines(view: LintView, reports: readonly TraceReport[]): Wording[] {
  const notes = reports.flatMap((report) => notesIn(report.findings));
  const byRule = groupBy(notes, (note) => labelsOf(note, view).rule);
  return Array.from(byRule, ([rule, { length }]) => ({
    en: `Counted, and no alarm: ${rule}, ${counted(length, "time")}.`,
    zh: `只计数、不告警：${rule}，${grouped(length)} 次。`,
  }));
}

/** What keeps a pass from being a whole one. */
function limitsOf({ reports, unlinted: { length: unlinted } }: CheckReport, gaps: readonly RuleGap[]): Wording[] {
  const partial = reports.filter(({ inspection }) => inspection.verdict === "partial").length;
  const rules = new Set(gaps.map(({ rule }) => rule)).size;
  return [
    unlinted > 0 && {
      en: `${counted(unlinted, "input")} could not be linted`,
      zh: `${grouped(unlinted)} 个输入无法检查`,
    },
    partial > 0 && {
      en: `${counted(partial, "session")} could be read only in part`,
      zh: `${grouped(partial)} 个会话只读取了一部分`,
    },
    rules > 0 && { en: `${counted(rules, "rule")} could not check everything`, zh: `${rules} 条规则未能检查全部内容` },
    reports.every(({ calls }) => calls === 0) && { en: "there was no tool call to check", zh: "没有可检查的工具调用" },
  ].filter((limit) => limit !== false);
}

function outcomeLine({ paint, language }: LintView, exitCode: number, limits: readonly Wording[]): string {
  const line = (outcome: Wording): string =>
    wordedSentence(joined([outcome, ...limits], { en: "; ", zh: "；" }))[language];
  if (exitCode !== CHECK_EXIT.passed)
    return paint("red", line({ en: `Failed with exit ${exitCode}`, zh: `不通过，退出码 ${exitCode}` }));
  if (limits.length > 0) return paint("yellow", line({ en: "Passed as far as checked", zh: "已检查的部分通过" }));
  return paint("green", line({ en: "Passed", zh: "通过" }));
}

export function summaryLines(view: LintView, report: CheckReport): string[] {
  const [{ reports }, { language }] = [report, view];
  const all = gapsOf(reports);
  const gaps = all.filter(({ gap }) => gap !== "not_applicable");
  const idle = all.flatMap(({ rule, gap, sessions }) =>
    gap === "not_applicable" && sessions === reports.length ? rule : [],
  );
  const nothing = { en: `Nothing to check for ${idle.join(", ")}.`, zh: `${idle.join("、")} 没有可检查的内容。` };
  const forced = reports.some(({ inspection }) => inspection.forced);
  return [
    ...(gaps.length > 0 ? [NOT_CHECKED[language], ...indent(gapLines(gaps, reports.length, language))] : []),
    ...(idle.length > 0 ? [nothing[language]] : []),
    ...noteLines(view, reports).map((line) => line[language]),
    ...skippedLines(report.skipped, language),
    countsLine(view, reports)[language] + (forced ? `  ${forcedMark(view.paint, language)}` : ""),
    outcomeLine(view, report.exitCode, limitsOf(report, gaps)),
  ];
}
