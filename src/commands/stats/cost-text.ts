// The cost in the terminal: its sum, what it lacks, and where it differs from the logs.
import type { Costed } from "../../analysis/stats/money.js";
import type { Stats } from "../../analysis/stats/report.js";
import type { Spent } from "../../analysis/stats/spent.js";
import { counted } from "../../base/words.js";
import { COUNT_WORDS, DISCREPANCY_CAUSES } from "../../reports/discrepancy.js";
import { amount, CAUSES, costCell, LACKS, money, tokenCells } from "../../reports/stats-words.js";
import { escapeControls, indent, type Paint } from "../../reports/terminal.js";
import { named, SHOWN_ROWS, section } from "./table.js";

/** The columns of tokens and cost. `Stated` shows only if some log states one. */
export function spentColumns({ total }: Stats): { heading: string[]; cells(row: Costed<Spent>): string[] } {
  const ifStated = (cell: string): string[] => (total?.statedCost ? [cell] : []);
  return {
    heading: ["Tokens in", "Tokens out", "Cost", ...ifStated("Stated")],
    cells: (row) => [...tokenCells(row), costCell(row), ...ifStated(money(row.statedCost))],
  };
}

function sumLines(total: Costed<Spent>, { currency, pricingVersion }: Stats): string[] {
  const [unit, prices] = [escapeControls(currency), `the prices of ${escapeControls(pricingVersion)}`];
  const { cost, estimatedCost, costFromLogs } = total;
  const sum = cost === null ? "unknown" : `${costCell(total)} ${unit}`;
  if (costFromLogs === null) return [`Estimated cost: ${sum}, at ${prices}.`];
  return [
    `Cost: ${sum}.`,
    `  ${money(estimatedCost ?? 0)} is estimated at ${prices}.`,
    `  ${money(costFromLogs)} is what the logs state for calls that have no price there.`,
  ];
}

function titled(title: string, table: readonly string[]): string[] {
  return table.length > 0 ? ["", title, ...indent(table.slice(1))] : [];
}

function unpricedLines(paint: Paint, total: Costed<Spent>, { unpriced }: Stats): string[] {
  const calls = [
    ...(total.unpricedModelCalls > 0 ? [counted(total.unpricedModelCalls, "model call")] : []),
    ...(total.unpricedToolCalls > 0 ? [counted(total.unpricedToolCalls, "tool call")] : []),
  ];
  if (calls.length === 0) return [];
  const rows = unpriced.map((row) => [named(row.model), named(row.source), amount(row.calls), LACKS[row.cause].en]);
  return [
    "",
    `The cost lacks all or part of ${calls.join(" and ")}, so + marks a lower bound. --prices adds rates of your own.`,
    ...indent(section(paint, ["Model", "Source", "Calls", "Why"], rows, 2, SHOWN_ROWS).slice(1)),
  ];
}

function differenceLines(paint: Paint, { tokenDifferences, costDifferences }: Stats): string[] {
  const tokens = tokenDifferences.map((row) => [
    row.model === null ? "(all)" : named(row.model),
    named(row.source),
    COUNT_WORDS[row.count].en,
    ...[row.sessions, row.stated, row.counted].map(amount),
    row.cause ? DISCREPANCY_CAUSES[row.cause].en : "not known",
  ]);
  const costs = costDifferences.map((row) => [
    ...[row.model, row.source].map(named),
    amount(row.sessions),
    `${money(row.stated)} ${escapeControls(row.currency)}`,
    money(row.ours),
    CAUSES[row.cause].en,
  ]);
  return [
    ...titled(
      "Logs whose calls do not add up to their own totals. `trajkit inspect --full` gives each one's place.",
      section(paint, ["Model", "Source", "Count", "Sessions", "Stated", "Counted", "Why"], tokens, 3, SHOWN_ROWS),
    ),
    ...titled(
      "Logs whose own cost is more than 1% off this one.",
      section(paint, ["Model", "Source", "Sessions", "Stated", "Cost", "Why"], costs, 2, SHOWN_ROWS),
    ),
  ];
}

export function costLines(paint: Paint, stats: Stats): string[] {
  const { total } = stats;
  return total
    ? ["", ...sumLines(total, stats), ...unpricedLines(paint, total, stats), ...differenceLines(paint, stats)]
    : [];
}
