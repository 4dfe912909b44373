// What every view of the quality gate says alike. It is pure, so that a browser can run it.
import type { Finding, Metrics } from "../analysis/qc/check.js";
import { figure } from "../analysis/qc/figures.js";
import {
  type BatchSummary,
  type CheckResult,
  type SessionResult,
  type Status,
  uncheckedIn,
} from "../analysis/qc/result.js";
import { sum } from "../base/collections.js";
import type { Ranking } from "../base/counter.js";
import { lookUp } from "../base/json.js";
import type { Language, Wording } from "../base/languages.js";
import { counted, grouped } from "../base/words.js";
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
  unchecked: { en: "Not checked", zh: "未能检查" },
  exact: { en: "identical", zh: "完全相同" },
  template: { en: "one template", zh: "同一模板" },
} as const satisfies Record<string, Wording>;

export const listed = (items: readonly string[], language: Language): string =>
  items.join({ en: ", ", zh: "、" }[language]);

/** For phrases that may have commas of their own, as faults do. */
export const listedPhrases = (phrases: readonly string[], language: Language): string =>
  phrases.join({ en: "; ", zh: "；" }[language]);

export const labelled = (label: string, text: string, language: Language): string =>
  `${label}${{ en: ": ", zh: "：" }[language]}${text}`;

/** The English for one and for several, and the Chinese. */
const UNITS: Readonly<Record<Exclude<Metrics["unit"], "ratio" | undefined>, readonly [string, string, string]>> = {
  calls: ["call", "calls", "次调用"],
  characters: ["character", "characters", "个字符"],
  messages: ["message", "messages", "条消息"],
  models: ["model", "models", "个模型"],
  replies: ["reply", "replies", "条回复"],
  sessions: ["session", "sessions", "条轨迹"],
  tools: ["tool", "tools", "种工具"],
  turns: ["turn", "turns", "轮"],
};
const FAULTS = ["found", "found", "处"] as const;

function describeMeasured({ measured, min, max, unit }: Metrics, language: Language): string {
  const value = figure(measured, unit, [min, max, 0, unit === "ratio" && 1]);
  const words = unit === undefined ? max === 0 && measured !== 0 && FAULTS : lookUp(UNITS, unit);
  if (!words || typeof measured === "string") return value;
  return `${value} ${{ en: words[measured === 1 ? 0 : 1], zh: words[2] }[language]}`;
}

function describeBounds({ min, max, unit }: Metrics): Wording | undefined {
  const [least, most] = [min, max].map((bound) => (bound === undefined ? undefined : figure(bound, unit)));
  if (least && most) return { en: `${least} to ${most}`, zh: `应为 ${least} 至 ${most}` };
  if (least) return { en: `at least ${least}`, zh: `至少 ${least}` };
  if (max === 0) return { en: "none allowed", zh: "应为 0" };
  return most ? { en: `at most ${most}`, zh: `至多 ${most}` } : undefined;
}

/** The measured value beside its bounds: `42% (at most 30%)`. */
export function describeMetrics(metrics: Metrics, language: Language): string {
  const value = describeMeasured(metrics, language);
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

/** The session's cluster, where this check is the one that found it. */
export function clusterOf({ cluster }: SessionResult, { id }: CheckResult): number | undefined {
  return id === "duplicate-instructions" ? cluster : undefined;
}

/** `index` is a place in `batch.clusters`. */
export function describeCluster(index: number, language: Language): string {
  return { en: `cluster ${grouped(index + 1)}`, zh: `第 ${grouped(index + 1)} 组` }[language];
}

/** What a check of this session measured, with the number of its cluster. */
export function describeOutcomeIn(result: SessionResult | undefined, check: CheckResult, language: Language): string {
  const [outcome, cluster] = [describeOutcome(check, language), result && clusterOf(result, check)];
  return cluster === undefined
    ? outcome
    : `${describeCluster(cluster, language)}${{ en: ", ", zh: "，" }[language]}${outcome}`;
}

/** What a pass does not vouch for. A session that failed needs no such caveat. */
export const uncheckedInPass = (result: SessionResult): CheckResult[] => (result.passed ? uncheckedIn(result) : []);

export function describePassedUnchecked(count: number, language: Language): string {
  return {
    en: `${counted(count, "session")} passed with fatal checks that could not run, for lack of the facts in the log.`,
    zh: `有 ${grouped(count)} 条轨迹虽然通过，但日志缺少所需信息，部分致命检查项未能执行。`,
  }[language];
}

/** The sources, and as one more the inputs that have none, so that they add up to the batch. */
export function sourceRanking({ sources, total }: BatchSummary, language: Language): Ranking {
  const count = total - sum(sources.map((source) => source.count));
  const all = count > 0 ? [...sources, { name: QC_WORDS.unrecognised[language], count }] : [...sources];
  return all.sort((a, b) => b.count - a.count);
}

export function describeMore(count: number, language: Language): string {
  return { en: `and ${grouped(count)} more`, zh: `另有 ${grouped(count)} 项` }[language];
}

function findingLine({ loc, message, quote }: Finding, language: Language): string {
  const quoted = quote ? `${{ en: " ", zh: "" }[language]}“${quote.replace(/\s+/g, " ")}”` : "";
  return `${placeInWords(loc, language)}: ${message[language]}${quoted}`;
}

export function findingLines({ findings, more }: CheckResult, language: Language): string[] {
  const lines = findings.map((finding) => findingLine(finding, language));
  return more ? [...lines, describeMore(more, language)] : lines;
}
