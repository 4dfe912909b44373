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
import { PRESET_WORDS } from "../../reports/qc-criteria.js";
import { type CheckLabels, describeCommonFailure, skipAdvice } from "../../reports/qc-labels.js";
import {
  describeCluster,
  describeMore,
  describeOutcomeIn,
  describePassedUnchecked,
  describeSource,
  findingLines,
  labelled,
  listed,
  QC_WORDS,
  STATUS_WORDS,
  sourceRanking,
  uncheckedInPass,
} from "../../reports/qc-words.js";
import { type Badge, columns, escapeControls, indent, type Paint } from "../../reports/terminal.js";

interface QcView extends CheckLabels {
  readonly paint: Paint;
  /** Leaves out the findings. */
  readonly quiet: boolean;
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

const RANKED = 8;

function statusBadge({ paint, language }: QcView, status: Status): string {
  return paint(BADGES[status].colour, `${BADGES[status].sign} ${STATUS_WORDS[status][language]}`);
}

/** Without `result`, it is a check of the whole batch. */
function checkLines(view: QcView, check: CheckResult, result?: SessionResult): string[] {
  const { language, quiet, labelOf } = view;
  const outcome = escapeControls(labelled(labelOf(check), describeOutcomeIn(result, check, language), language));
  const findings = quiet ? [] : findingLines(check, language).map(escapeControls);
  return [`${statusBadge(view, check.status)}  ${check.id}  ${outcome}`, ...indent(findings)];
}

/** What a line of `--quiet` has in place of the findings. */
function inBrief({ paint, language, faultOf }: QcView, { checks, cluster, copyOf }: SessionResult): (string | false)[] {
  const faults = withStatus(checks, "fail").map(
    ({ id }) => ({ en: `${id} (${faultOf(id)})`, zh: `${id}（${faultOf(id)}）` })[language],
  );
  const warnings = withStatus(checks, "warn").length;
  return [
    faults.length > 0 && paint("red", listed(faults, language)),
    warnings > 0 && paint("yellow", { en: counted(warnings, "warning"), zh: `${warnings} 项警告` }[language]),
    cluster !== undefined && describeCluster(cluster, language),
    copyOf !== undefined && escapeControls({ en: `copy of ${copyOf.input}`, zh: `原件：${copyOf.input}` }[language]),
  ];
}

export function sessionLines(view: QcView, result: SessionResult): string[] {
  const { paint, language, quiet } = view;
  const { input, session, checks } = result;
  const unchecked = uncheckedInPass(result);
  const ids = listed(
    unchecked.map(({ id }) => id),
    language,
  );
  const headline = [
    statusBadge(view, result.passed ? "pass" : "fail"),
    paint("bold", escapeControls(input)),
    describeSource(result, language),
    // One file may hold many sessions.
    session && !input.includes(session) && paint("dim", escapeControls(session)),
    ...(quiet ? inBrief(view, result) : []),
    unchecked.length > 0 && paint("cyan", labelled(QC_WORDS.unchecked[language].toLowerCase(), ids, language)),
  ];
  const shown = quiet ? [] : [...withStatus(checks, "fail"), ...withStatus(checks, "warn"), ...unchecked];
  return [headline.filter(Boolean).join("  "), ...indent(shown.flatMap((check) => checkLines(view, check, result)))];
}

function describeRanking(ranking: Ranking, language: Language): string {
  const shown = ranking.slice(0, RANKED).map(({ name, count }) => `${escapeControls(name)} ${grouped(count)}`);
  if (ranking.length > RANKED) shown.push(describeMore(ranking.length - RANKED, language));
  return shown.join({ en: ", ", zh: "，" }[language]);
}

function rankingRows({ language, titleOf, faultOf }: QcView, batch: BatchSummary): string[][] {
  const inOneLine = (ranking: Ranking): string[] => (ranking.length > 0 ? [describeRanking(ranking, language)] : []);
  const byCheck = (ranking: Ranking, label: (id: string) => string): string[] =>
    columns(ranking.map(({ name, count }) => [`${name} ${grouped(count)}`, label(name)]));
  const rankings: [Wording, string[]][] = [
    [{ en: "Sources", zh: "来源" }, inOneLine(sourceRanking(batch, language))],
    [{ en: "Models", zh: "模型" }, inOneLine(batch.models)],
    [{ en: "Failures", zh: "不通过项" }, byCheck(batch.topFailures, faultOf)],
    [{ en: "Warnings", zh: "警告项" }, byCheck(batch.topWarnings, faultOf)],
    [QC_WORDS.unchecked, byCheck(batch.topUnchecked, titleOf)],
  ];
  return rankings.flatMap(([label, lines]) => lines.map((line, index) => [index === 0 ? label[language] : "", line]));
}

/** They come last, where a long output leaves the reader. */
function noticeLines(view: QcView, { total, passedUnchecked, commonFailures = [] }: BatchSummary): string[] {
  const { paint, language } = view;
  const common = commonFailures.flatMap((failure) => [
    paint("yellow", describeCommonFailure(failure, total, view)),
    skipAdvice(failure.id)?.[language] ?? [],
  ]);
  const unchecked = passedUnchecked > 0 ? [paint("cyan", describePassedUnchecked(passedUnchecked, language))] : [];
  return [...unchecked, ...common.flat()];
}

export function batchLines(view: QcView, batch: BatchSummary, preset: Preset): string[] {
  const { paint, language } = view;
  const [total, passed, rate] = [grouped(batch.total), grouped(batch.passed), percentage(batch.passRate ?? 0)];
  const headline: Wording = {
    en: `${passed} of ${counted(batch.total, "session")} passed (${rate}), with the ${preset} preset.`,
    zh: `共 ${total} 条轨迹，${passed} 条通过（${rate}），采用${PRESET_WORDS[preset].zh}档位。`,
  };
  return [
    paint("bold", headline[language]),
    ...indent([...columns(rankingRows(view, batch)), ...batch.checks.flatMap((check) => checkLines(view, check))]),
    ...noticeLines(view, batch),
  ];
}
