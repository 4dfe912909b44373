// The quality gate in a terminal: each session's verdict and what it violated, then the batch.
import { percentage } from "../../analysis/qc/figures.js";
import type { Preset } from "../../analysis/qc/options.js";
import {
  type BatchSummary,
  type CheckResult,
  type SessionResult,
  type Status,
  withStatus,
} from "../../analysis/qc/result.js";
import type { Ranking } from "../../base/counter.js";
import type { Language, Wording } from "../../base/languages.js";
import { counted, grouped } from "../../base/words.js";
import { describeMore, describeOutcome, describeSource, findingLines, STATUS_WORDS } from "../../reports/qc-words.js";
import { type Badge, columns, escapeControls, indent, type Paint } from "../../reports/terminal.js";

interface QcView {
  readonly paint: Paint;
  readonly language: Language;
  /** Leaves out the findings. */
  readonly quiet: boolean;
  readonly titleOf: (id: string) => string;
}

export const NOTHING_FOUND: Wording = {
  en: "No sessions were found, so nothing passed. Check the path, and any skips above.",
  zh: "未找到任何轨迹，不能算作通过。请检查路径以及上方被跳过的文件。",
};

const BADGES: Readonly<Record<Status, Badge>> = {
  pass: { sign: "●", colour: "green" },
  fail: { sign: "✗", colour: "red" },
  warn: { sign: "▲", colour: "yellow" },
  skip: { sign: "○", colour: "dim" },
};

const RANKINGS = [
  ["sources", { en: "Sources", zh: "来源" }],
  ["models", { en: "Models", zh: "模型" }],
  ["topFailures", { en: "Failures", zh: "不通过项" }],
  ["topWarnings", { en: "Warnings", zh: "警告项" }],
] as const;

const RANKED = 8;

function statusBadge({ paint, language }: QcView, status: Status): string {
  return paint(BADGES[status].colour, `${BADGES[status].sign} ${STATUS_WORDS[status][language]}`);
}

function checkLines(view: QcView, check: CheckResult): string[] {
  const { language, quiet, titleOf } = view;
  const outcome = escapeControls(describeOutcome(check, language));
  const title = `${titleOf(check.id)}${{ en: ": ", zh: "：" }[language]}`;
  const findings = quiet ? [] : findingLines(check, language).map(escapeControls);
  return [`${statusBadge(view, check.status)}  ${check.id}  ${title}${outcome}`, ...indent(findings)];
}

export function sessionLines(view: QcView, result: SessionResult): string[] {
  const { paint, language } = view;
  const [failed, warned] = [withStatus(result.checks, "fail"), withStatus(result.checks, "warn")];
  const headline = [
    statusBadge(view, result.passed ? "pass" : "fail"),
    paint("bold", escapeControls(result.input)),
    describeSource(result, language),
    // One file may hold many sessions.
    ...(result.session && !result.input.includes(result.session) ? [paint("dim", escapeControls(result.session))] : []),
  ];
  if (!view.quiet)
    return [headline.join("  "), ...indent([...failed, ...warned].flatMap((check) => checkLines(view, check)))];
  if (failed.length > 0) headline.push(paint("red", failed.map(({ id }) => id).join(", ")));
  if (warned.length > 0)
    headline.push(paint("yellow", { en: counted(warned.length, "warning"), zh: `${warned.length} 项警告` }[language]));
  return [headline.join("  ")];
}

function describeRanking(ranking: Ranking, language: Language): string {
  const shown = ranking.slice(0, RANKED).map(({ name, count }) => `${escapeControls(name)} ${grouped(count)}`);
  if (ranking.length > RANKED) shown.push(describeMore(ranking.length - RANKED, language));
  return shown.join({ en: ", ", zh: "，" }[language]);
}

export function batchLines(view: QcView, batch: BatchSummary, preset: Preset): string[] {
  const { paint, language } = view;
  const [total, passed, rate] = [grouped(batch.total), grouped(batch.passed), percentage(batch.passRate ?? 0)];
  const headline: Wording = {
    en: `${passed} of ${counted(batch.total, "session")} passed (${rate}), with the ${preset} preset.`,
    zh: `共 ${total} 条轨迹，${passed} 条通过（${rate}），档位为 ${preset}。`,
  };
  const rankings = RANKINGS.filter(([key]) => batch[key].length > 0).map(([key, label]) => [
    label[language],
    describeRanking(batch[key], language),
  ]);
  return [
    paint("bold", headline[language]),
    ...indent([...columns(rankings), ...batch.checks.flatMap((check) => checkLines(view, check))]),
  ];
}
