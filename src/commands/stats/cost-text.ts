// The cost in the terminal: its sum, what it lacks, and where it differs from the logs.
import type { Costed } from "../../analysis/stats/money.js";
import type { Stats } from "../../analysis/stats/report.js";
import type { Spent } from "../../analysis/stats/spent.js";
import { counted } from "../../base/words.js";
import type { Lack } from "../../prices/charge.js";
import type { Cause } from "../../prices/stated.js";
import { COUNT_WORDS, DISCREPANCY_CAUSES } from "../../reports/discrepancy.js";
import { escapeControls, indent, type Paint } from "../../reports/terminal.js";
import { amount, money, named, SHOWN_ROWS, section } from "./table.js";

export const LACKS: Readonly<Record<Lack, string>> = {
  price: "the price list lacks the model",
  count: "the log lacks a count, or has only its first value",
  tier: "no rate for its size, or the log does not show the size of each call",
  service: "no rate for its service, such as fast",
  cacheWrite1h: "no rate for the one-hour cache",
  webSearch: "no rate for a web search",
  total: "the log lacks some calls, or its total differs",
};

export const CAUSES: Readonly<Record<Cause, string>> = {
  rates: "the log prices its tokens at other rates",
  rounded: "the log's tokens are rounded, or its own estimate",
  partial: "the log's cost leaves out some calls",
  inherited: "the log's cost includes a fork's origin",
  currency: "it is in another currency",
};

/** `+` marks a sum that lacks some calls. */
function costCell({ cost, unpricedModelCalls, unpricedToolCalls = 0 }: Costed<Spent>): string {
  return money(cost) + (cost !== null && unpricedModelCalls + unpricedToolCalls > 0 ? "+" : "");
}

/** The columns of tokens and cost. `Stated` shows only if some log states one. */
export function spentColumns({ total }: Stats): { heading: string[]; cells(row: Costed<Spent>): string[] } {
  const ifStated = (cell: string): string[] => (total?.statedCost ? [cell] : []);
  return {
    heading: ["Tokens in", "Tokens out", "Cost", ...ifStated("Stated")],
    cells: (row) => [
      ...[row.inputTokens, row.outputTokens].map((count) =>
        count
          ? `${row.estimatedSessions > 0 ? "~" : ""}${amount(count)}${row.incompleteSessions > 0 ? "+" : ""}`
          : amount(count),
      ),
      costCell(row),
      ...ifStated(money(row.statedCost)),
    ],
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
  const rows = unpriced.map((row) => [named(row.model), named(row.source), amount(row.calls), LACKS[row.cause]]);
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
    CAUSES[row.cause],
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
