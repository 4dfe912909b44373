// What every view of the quality gate says alike. It is pure, so that a browser can run it.
import type { CheckInfo, Finding, Metrics } from "../analysis/qc/check.js";
import { figure } from "../analysis/qc/figures.js";
import type { CheckResult, SessionResult, Status } from "../analysis/qc/result.js";
import type { Language, Wording } from "../base/languages.js";
import { grouped } from "../base/words.js";
import { placeInWords } from "./place.js";

export const STATUS_WORDS: Readonly<Record<Status, Wording>> = {
  pass: { en: "pass", zh: "通过" },
  fail: { en: "fail", zh: "不通过" },
  warn: { en: "warn", zh: "警告" },
  skip: { en: "skip", zh: "跳过" },
};

export const QC_WORDS = {
  batch: { en: "Whole batch", zh: "整个批次" },
  notRead: { en: "Not read", zh: "未读取" },
  unrecognised: { en: "unrecognised", zh: "未识别" },
  failures: { en: "Most frequent failures", zh: "常见不通过项" },
  warnings: { en: "Most frequent warnings", zh: "常见警告项" },
  exact: { en: "identical", zh: "完全相同" },
  template: { en: "one template", zh: "同一模板" },
} as const satisfies Record<string, Wording>;

export const listed = (items: readonly string[], language: Language): string =>
  items.join({ en: ", ", zh: "、" }[language]);

export const labelled = (label: string, text: string, language: Language): string =>
  `${label}${{ en: ": ", zh: "：" }[language]}${text}`;

function describeBounds({ min, max, unit }: Metrics): Wording | undefined {
  const [least, most] = [min, max].map((bound) => (bound === undefined ? undefined : figure(bound, unit)));
  if (least && most) return { en: `${least} to ${most}`, zh: `应为 ${least} 至 ${most}` };
  if (least) return { en: `at least ${least}`, zh: `至少 ${least}` };
  if (max === 0) return { en: "none allowed", zh: "应为 0" };
  return most ? { en: `at most ${most}`, zh: `至多 ${most}` } : undefined;
}

/** The measured value beside its bounds: `42% (at most 30%)`. */
export function describeMetrics(metrics: Metrics, language: Language): string {
  const { measured, min, max, unit } = metrics;
  const value = figure(measured, unit, [min, max, 0, unit === "ratio" && 1]);
  const bounds = describeBounds(metrics);
  return bounds ? { en: `${value} (${bounds.en})`, zh: `${value}（${bounds.zh}）` }[language] : value;
}

/** What a check measured, or why it was skipped. */
export function describeOutcome({ metrics, reason }: CheckResult, language: Language): string {
  return metrics ? describeMetrics(metrics, language) : (reason?.[language] ?? "");
}

/** FORCED is the same word in each language, so that one search finds it in any report. */
export function describeSource(
  { source, forced }: Pick<SessionResult, "source" | "forced">,
  language: Language,
): string {
  return `${source ?? QC_WORDS.unrecognised[language]}${forced ? " FORCED" : ""}`;
}

export function describeMore(count: number, language: Language): string {
  return { en: `and ${grouped(count)} more`, zh: `另有 ${grouped(count)} 项` }[language];
}

function findingLine({ loc, message, quote }: Finding, language: Language): string {
  return `${placeInWords(loc)}: ${message[language]}${quote ? ` “${quote.replace(/\s+/g, " ")}”` : ""}`;
}

export function findingLines({ findings, more }: CheckResult, language: Language): string[] {
  const lines = findings.map((finding) => findingLine(finding, language));
  return more ? [...lines, describeMore(more, language)] : lines;
}

/** Gives a check's title from its id. */
export function titlesOf(catalogue: readonly CheckInfo[], language: Language): (id: string) => string {
  const titles = new Map(catalogue.map(({ id, title }) => [id, title[language]]));
  return (id) => titles.get(id) ?? id;
}
