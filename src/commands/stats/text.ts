import type { Stats } from "../../analysis/stats/report.js";
import { counted } from "../../base/words.js";
import { tallyLine } from "../../reports/inspection.js";
import { skippedLines } from "../../reports/skips.js";
import { amount, percent } from "../../reports/stats-words.js";
import { escapeControls, forcedMark, indent, type Paint } from "../../reports/terminal.js";
import { say, userLanguage } from "../shared/language.js";
import { behaviourLines } from "./behaviour-text.js";
import { costLines, spentColumns } from "./cost-text.js";
import { outcomeLines, resolvedColumns } from "./outcome-text.js";
import { headings, named, SHOWN_ROWS, section } from "./table.js";

function driftLines(paint: Paint, { drift, ruleVersion }: Stats): string[] {
  if (drift.length === 0) return [];
  const rows = drift.map((row) =>
    [
      `${row.source} ${row.face}`,
      named(row.producerVersion),
      `${row.level} ${row.type}`,
      amount(row.records),
      amount(row.sessions),
    ].map(escapeControls),
  );
  const title = say({
    en: `Unknown to rule version ${ruleVersion}. This holds no paths or text, so it can go into a bug report.`,
    zh: `以下内容是规则版本 ${ruleVersion} 不认识的。其中不含路径和文本，可以放进问题报告。`,
  });
  return [
    "",
    title,
    ...indent(section(paint, headings("source", "version", "type", "records", "sessions"), rows, 3).slice(1)),
  ];
}

function groupLines(paint: Paint, stats: Stats): string[] {
  const { by = "source", groups = [], timeZone = "UTC" } = stats;
  const { heading, cells } = spentColumns(stats);
  const resolved = resolvedColumns(stats);
  const rows = groups.map((row) => [
    named(row.key),
    ...resolved.cells(row),
    amount(row.sessions),
    amount(row.replies),
    ...cells(row),
  ]);
  const title =
    by === "day"
      ? [say({ en: `Day (${escapeControls(timeZone)})`, zh: `日期（${escapeControls(timeZone)}）` })]
      : headings(by);
  return [
    ...section(paint, [...title, ...resolved.heading, ...headings("sessions", "replies"), ...heading], rows, 1),
    ...costLines(paint, stats),
    ...behaviourLines(paint, stats),
  ];
}

function overviewLines(paint: Paint, stats: Stats): string[] {
  const { heading, cells } = spentColumns(stats);
  const sources = stats.sources
    .filter(({ source }) => source !== null)
    .map((row) => [
      named(row.source),
      ...[row.sessions, row.turns, row.replies, row.toolCalls].map(amount),
      percent(row.errorRate),
      ...cells(row),
    ]);
  const models = stats.models.map((row) => [named(row.model), named(row.source), amount(row.replies), ...cells(row)]);
  const tools = stats.tools.map((row) => [
    named(row.tool),
    named(row.source),
    ...[row.toolCalls, row.failed, row.refused, row.cancelled].map(amount),
    percent(row.errorRate),
  ]);
  return [
    ...section(
      paint,
      [...headings("source", "sessions", "turns", "replies", "calls", "failed"), ...heading],
      sources,
      1,
    ),
    ...section(paint, [...headings("model", "source", "replies"), ...heading], models, 2, SHOWN_ROWS),
    ...costLines(paint, stats),
    ...behaviourLines(paint, stats),
    ...section(
      paint,
      headings("tool", "source", "calls", "failed", "refused", "cancelled", "rate"),
      tools,
      2,
      SHOWN_ROWS,
    ),
    ...driftLines(paint, stats),
  ];
}

export function statsLines(paint: Paint, stats: Stats): string[] {
  const { total, outcomes, forced } = stats;
  if (!total && !outcomes) return [];
  const sessions = total?.sessions ?? 0;
  const language = userLanguage();
  const heading = [
    say({ en: counted(sessions, "session"), zh: `${amount(sessions)} 个会话` }),
    total && tallyLine({ paint, language }, total),
    forced && forcedMark(paint, language),
  ];
  return [
    heading.filter(Boolean).join("   "),
    ...skippedLines(stats.skipped ?? [], language),
    ...outcomeLines(paint, stats),
    ...(stats.by ? groupLines(paint, stats) : overviewLines(paint, stats)),
  ];
}
