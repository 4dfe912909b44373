import type { Stats } from "../../analysis/stats/report.js";
import { counted, grouped } from "../../base/words.js";
import { tallyLine } from "../../reports/inspection.js";
import { skippedLines } from "../../reports/skips.js";
import { columns, escapeControls, forcedMark, indent, type Paint } from "../../reports/terminal.js";

/** The JSON has all rows. */
const SHOWN_ROWS = 20;

const amount = (count: number | null): string => (count === null ? "-" : grouped(count));
const percent = (rate: number | null): string => (rate === null ? "-" : `${(rate * 100).toFixed(1)}%`);
const named = (name: string | null): string => (name === null ? "(unknown)" : escapeControls(name));

interface Priced {
  readonly cost: number | null;
  readonly unpricedModelCalls: number;
  readonly unpricedToolCalls?: number;
}

/** `+` marks a sum that lacks some calls. */
function money({ cost, unpricedModelCalls, unpricedToolCalls = 0 }: Priced): string {
  if (cost === null) return "-";
  const [units, fraction] = cost.toFixed(4).split(".");
  const shown = cost > 0 && cost < 0.0001 ? "<0.0001" : `${grouped(Number(units))}.${fraction}`;
  return unpricedModelCalls + unpricedToolCalls > 0 ? `${shown}+` : shown;
}

function costLines({ total, currency, pricingVersion }: Stats): string[] {
  if (!total) return [];
  const unpriced = [
    ...(total.unpricedModelCalls > 0 ? [counted(total.unpricedModelCalls, "model call")] : []),
    ...(total.unpricedToolCalls > 0 ? [counted(total.unpricedToolCalls, "tool call")] : []),
  ];
  const sum = total.cost === null ? "unknown" : `${money(total)} ${escapeControls(currency)}`;
  const lines = ["", `Estimated cost: ${sum}, at the prices of ${escapeControls(pricingVersion)}.`];
  if (unpriced.length === 0) return lines;
  return [
    ...lines,
    `No price for ${unpriced.join(" and ")}: the log lacks a count, or the price list a rate (see --prices).`,
  ];
}

/** The first `textColumns` hold names, and the rest numbers. */
function section(
  paint: Paint,
  heading: readonly string[],
  rows: readonly string[][],
  textColumns: number,
  limit = Infinity,
): string[] {
  if (rows.length === 0) return [];
  const numeric = [...heading.keys()].slice(textColumns);
  const more =
    rows.length > limit ? [paint("dim", `and ${grouped(rows.length - limit)} more; --json has them all`)] : [];
  return ["", ...columns([heading.map((word) => paint("bold", word)), ...rows.slice(0, limit)], numeric), ...more];
}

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

export function statsLines(paint: Paint, stats: Stats): string[] {
  if (!stats.total) return [];
  const sources = stats.sources
    .filter(({ source }) => source !== null)
    .map((row) => {
      const tokens = [row.inputTokens, row.outputTokens].map(
        (count) => (row.estimatedSessions > 0 && count ? "~" : "") + amount(count),
      );
      return [
        named(row.source),
        ...[row.sessions, row.turns, row.replies, row.toolCalls].map(amount),
        percent(row.errorRate),
        ...tokens,
        money(row),
      ];
    });
  const models = stats.models.map((row) => [
    named(row.model),
    named(row.source),
    ...[row.replies, row.inputTokens, row.outputTokens].map(amount),
    money(row),
  ]);
  const tools = stats.tools.map((row) => [
    named(row.tool),
    named(row.source),
    ...[row.toolCalls, row.failed, row.refused, row.cancelled].map(amount),
    percent(row.errorRate),
  ]);
  return [
    `${counted(stats.total.sessions, "session")}   ${tallyLine(paint, stats.total)}${stats.forced ? `   ${forcedMark(paint)}` : ""}`,
    ...skippedLines(stats.skipped ?? [], "en"),
    ...section(
      paint,
      ["Source", "Sessions", "Turns", "Replies", "Calls", "Failed", "Tokens in", "Tokens out", "Cost"],
      sources,
      1,
    ),
    ...section(paint, ["Model", "Source", "Replies", "Tokens in", "Tokens out", "Cost"], models, 2, SHOWN_ROWS),
    ...costLines(stats),
    ...section(paint, ["Tool", "Source", "Calls", "Failed", "Refused", "Cancelled", "Rate"], tools, 2, SHOWN_ROWS),
    ...driftLines(paint, stats),
  ];
}
