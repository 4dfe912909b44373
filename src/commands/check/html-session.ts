// One session on the linter's page: its findings, and what was not checked.
import { alarmsIn, gateFailuresIn, type TraceReport } from "../../analysis/lint/report.js";
import type { RunnableRule } from "../../analysis/lint/rule.js";
import { groupBy } from "../../base/collections.js";
import { type Language, type Wording, wordingOf } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { counted, grouped } from "../../base/words.js";
import { type Tone, table, tag, withCode } from "../../reports/html-page.js";
import { GAP_WORDS, GRAVEST_FIRST, whyNotRead } from "../../reports/lint.js";
import { findingCard } from "./html-finding.js";

const WORDS = {
  passed: { en: "passed", zh: "通过" },
  failed: { en: "failed", zh: "不通过" },
  forced: { en: " (forced)", zh: "（强制指定）" },
  partial: { en: "The input was read only in part", zh: "输入只读取了一部分" },
  lessChecked: { en: "Less was checked than in the baseline", zh: "检查范围比基线小" },
  accepted: { en: "Accepted findings", zh: "已接受的问题" },
  notChecked: { en: "Not checked", zh: "未检查" },
  checked: { en: "Checked: ", zh: "已检查：" },
  rule: { en: "Rule", zh: "规则" },
  finding: { en: "Finding", zh: "问题" },
  reason: { en: "Reason", zh: "理由" },
  cause: { en: "Cause", zh: "原因" },
  detail: { en: "Detail", zh: "说明" },
} as const satisfies Record<string, Wording>;

type Word = keyof typeof WORDS;

export function warningCard(tone: Tone, title: string, text: string): Content {
  return markup`<div class="card ${tone}"><h3>${title}</h3><p>${withCode(text)}</p></div>\n`;
}

function titledTable(title: Word, headings: readonly Word[], rows: readonly Content[][], language: Language): Content {
  const say = (word: Word): string => WORDS[word][language];
  return rows.length > 0 && markup`<h3>${say(title)}</h3>${table(headings.map(say), rows)}`;
}

function acceptedTable({ ignored }: TraceReport, rules: readonly RunnableRule[], language: Language): Content {
  const rows = ignored.map((finding) => [
    finding.rule,
    markup`<b>${rules.find(({ id }) => id === finding.rule)?.title[language]}</b><br>${wordingOf(finding, "summary")[language]}`,
    wordingOf(finding, "reason")[language],
  ]);
  return titledTable("accepted", ["rule", "finding", "reason"], rows, language);
}

function gapTable({ suppressions }: TraceReport, language: Language): Content {
  const rows = [...groupBy(suppressions, ({ gap, reason }) => `${gap} ${reason}`).values()].map((alike) => [
    [...new Set(alike.map(({ rule }) => rule))].join(", "),
    alike[0] && tag("quiet", GAP_WORDS[alike[0].gap][language]),
    alike[0] && wordingOf(alike[0], "reason")[language],
  ]);
  return titledTable("notChecked", ["rule", "cause", "detail"], rows, language);
}

function coverageLine({ coverage }: TraceReport, language: Language): Content {
  const judged = coverage
    .filter(({ total }) => total > 0)
    .map(({ rule, evaluatable, total, unit, unitZh }) => {
      const [part, whole] = [grouped(evaluatable), grouped(total)];
      return { en: `${rule} ${part} of ${whole} ${unit}`, zh: `${rule} ${part}/${whole} ${unitZh}` }[language];
    });
  return judged.length > 0 && markup`<p class="aside">${WORDS.checked[language]}${judged.join(" · ")}</p>`;
}

/** The gravest first. A rule is explained at its first finding, and the explanation is folded at the others. */
function findingCards(
  { findings, context = [] }: TraceReport,
  rules: readonly RunnableRule[],
  language: Language,
): Content {
  const steps = groupBy(context, ({ index }) => index);
  const explained = new Set<string>();
  return findings
    .toSorted((a, b) => GRAVEST_FIRST.indexOf(a.tier) - GRAVEST_FIRST.indexOf(b.tier) || a.step - b.step)
    .map((finding) => {
      const explains = !explained.has(finding.rule);
      explained.add(finding.rule);
      return findingCard(finding, { language, rule: rules.find(({ id }) => id === finding.rule), steps, explains });
    });
}

export function sessionSection(report: TraceReport, rules: readonly RunnableRule[], language: Language): Content {
  const { runId, inspection, calls, findings, exitCode } = report;
  const alarms = alarmsIn(findings).length;
  const counts = {
    en: `${counted(calls, "call")} · ${counted(alarms, "finding")}`,
    zh: `${grouped(calls)} 次调用 · ${grouped(alarms)} 个问题`,
  };
  return markup`<section class="session">
<h2>${runId} ${exitCode === 0 ? tag("good", WORDS.passed[language]) : tag("bad", WORDS.failed[language])}</h2>
<p class="aside"><code>${inspection.input}</code> · ${inspection.source ?? ""}${inspection.forced && WORDS.forced[language]} · ${counts[language]}</p>
${inspection.verdict === "partial" && warningCard("warn", WORDS.partial[language], whyNotRead(inspection)[language])}
${gateFailuresIn(report, language).map((failure) => warningCard("bad", WORDS.lessChecked[language], failure))}
${findingCards(report, rules, language)}
${acceptedTable(report, rules, language)}${gapTable(report, language)}${coverageLine(report, language)}</section>\n`;
}
