import type { Stats } from "../../analysis/stats/report.js";
import { counted } from "../../base/words.js";
import { tallyLine } from "../../reports/inspection.js";
import { skippedLines } from "../../reports/skips.js";
import { amount, percent } from "../../reports/stats-words.js";
import { escapeControls, forcedMark, indent, type Paint } from "../../reports/terminal.js";
import { behaviourLines } from "./behaviour-text.js";
import { costLines, spentColumns } from "./cost-text.js";
import { outcomeLines, resolvedColumns } from "./outcome-text.js";
import { named, SHOWN_ROWS, section } from "./table.js";

const GROUP_HEADINGS = {
  model: "Model",
  source: "Source",
  folder: "Folder",
  cwd: "Working folder",
  outcome: "Outcome",
  task: "Task",
};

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
  const title = `Unknown to rule version ${ruleVersion}. This holds no paths or text, so it can go into a bug report.`;
  return ["", title, ...indent(section(paint, ["Source", "Version", "Type", "Records", "Sessions"], rows, 3).slice(1))];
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
  const title = by === "day" ? `Day (${escapeControls(timeZone)})` : GROUP_HEADINGS[by];
  return [
    ...section(paint, [title, ...resolved.heading, "Sessions", "Replies", ...heading], rows, 1),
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
    ...section(paint, ["Source", "Sessions", "Turns", "Replies", "Calls", "Failed", ...heading], sources, 1),
    ...section(paint, ["Model", "Source", "Replies", ...heading], models, 2, SHOWN_ROWS),
    ...costLines(paint, stats),
    ...behaviourLines(paint, stats),
    ...section(paint, ["Tool", "Source", "Calls", "Failed", "Refused", "Cancelled", "Rate"], tools, 2, SHOWN_ROWS),
    ...driftLines(paint, stats),
  ];
}

export function statsLines(paint: Paint, stats: Stats): string[] {
  const { total, outcomes, forced } = stats;
  if (!total && !outcomes) return [];
  const heading = [
    counted(total?.sessions ?? 0, "session"),
    total && tallyLine(paint, total),
    forced && forcedMark(paint),
  ];
  return [
    heading.filter(Boolean).join("   "),
    ...skippedLines(stats.skipped ?? [], "en"),
    ...outcomeLines(paint, stats),
    ...(stats.by ? groupLines(paint, stats) : overviewLines(paint, stats)),
  ];
}
