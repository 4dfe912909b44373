// The cost in the terminal: its sum, what it lacks, and where it differs from the logs.

import type { Costed } from "../../analysis/stats/money.js";
import type { Stats } from "../../analysis/stats/report.js";
import type { Spent } from "../../analysis/stats/spent.js";
import { counted } from "../../base/words.js";
import { COUNT_WORDS, DISCREPANCY_CAUSES } from "../../reports/discrepancy.js";
import { ALL_MODELS } from "../../reports/stats-headings.js";
import {
  amount,
  CAUSES,
  costCell,
  estimatedPart,
  LACKS,
  money,
  statedPart,
  tokenCells,
} from "../../reports/stats-words.js";
import { escapeControls, indent, type Paint } from "../../reports/terminal.js";
import { say } from "../shared/language.js";
import { headings, named, SHOWN_ROWS, section } from "./table.js";

/** The columns of tokens and cost. `Stated` shows only if some log states one. */
export function spentColumns({ total }: Stats): { heading: string[]; cells(row: Costed<Spent>): string[] } {
  const ifStated = (cells: string[]): string[] => (total?.statedCost ? cells : []);
  return {
    heading: [...headings("tokensIn", "tokensOut", "cost"), ...ifStated(headings("stated"))],
    cells: (row) => [...tokenCells(row), costCell(row), ...ifStated([money(row.statedCost)])],
  };
}

function sumLines(total: Costed<Spent>, { currency, pricingVersion }: Stats): string[] {
  const [unit, prices] = [escapeControls(currency), escapeControls(pricingVersion)];
  const { cost, estimatedCost, costFromLogs } = total;
  const sum = cost === null ? say({ en: "unknown", zh: "未知" }) : `${costCell(total)} ${unit}`;
  if (costFromLogs === null)
    return [
      say({
        en: `Estimated cost: ${sum}, at the prices of ${prices}.`,
        zh: `估算费用：${sum}，按 ${prices} 的价格计算。`,
      }),
    ];
  return [
    say({ en: `Cost: ${sum}.`, zh: `费用：${sum}。` }),
    ...indent([estimatedPart(estimatedCost ?? 0, prices), statedPart(costFromLogs)].map(say)),
  ];
}

function titled(title: string, table: readonly string[]): string[] {
  return table.length > 0 ? ["", title, ...indent(table.slice(1))] : [];
}

function unpricedLines(paint: Paint, total: Costed<Spent>, { unpriced }: Stats): string[] {
  const { unpricedModelCalls: models, unpricedToolCalls: tools } = total;
  const calls = [
    ...(models > 0 ? [say({ en: counted(models, "model call"), zh: `${amount(models)} 次模型调用` })] : []),
    ...(tools > 0 ? [say({ en: counted(tools, "tool call"), zh: `${amount(tools)} 次工具调用` })] : []),
  ];
  if (calls.length === 0) return [];
  const rows = unpriced.map((row) => [named(row.model), named(row.source), amount(row.calls), say(LACKS[row.cause])]);
  return [
    "",
    say({
      en: `The cost lacks all or part of ${calls.join(" and ")}, so + marks a lower bound. --prices adds rates of your own.`,
      zh: `有 ${calls.join("、")}的费用全部或部分未计入，+ 表示这是下限。可用 --prices 添加自己的费率。`,
    }),
    ...indent(section(paint, headings("model", "source", "calls", "why"), rows, 2, SHOWN_ROWS).slice(1)),
  ];
}

function differenceLines(paint: Paint, { tokenDifferences, costDifferences }: Stats): string[] {
  const tokens = tokenDifferences.map((row) => [
    row.model === null ? say(ALL_MODELS) : named(row.model),
    named(row.source),
    say(COUNT_WORDS[row.count]),
    ...[row.sessions, row.stated, row.counted].map(amount),
    row.cause ? say(DISCREPANCY_CAUSES[row.cause]) : say({ en: "not known", zh: "未知" }),
  ]);
  const costs = costDifferences.map((row) => [
    ...[row.model, row.source].map(named),
    amount(row.sessions),
    `${money(row.stated)} ${escapeControls(row.currency)}`,
    money(row.ours),
    say(CAUSES[row.cause]),
  ]);
  return [
    ...titled(
      say({
        en: "Logs whose calls do not add up to their own totals. `trajkit inspect --full` gives each one's place.",
        zh: "以下日志中，各次调用之和与其自带的合计不符。`trajkit inspect --full` 可以指出各自的位置。",
      }),
      section(
        paint,
        headings("model", "source", "count", "sessions", "stated", "counted", "why"),
        tokens,
        3,
        SHOWN_ROWS,
      ),
    ),
    ...titled(
      say({ en: "Logs whose own cost is more than 1% off this one.", zh: "以下日志自带的费用与此处相差超过 1%。" }),
      section(paint, headings("model", "source", "sessions", "stated", "cost", "why"), costs, 2, SHOWN_ROWS),
    ),
  ];
}

export function costLines(paint: Paint, stats: Stats): string[] {
  const { total } = stats;
  return total
    ? ["", ...sumLines(total, stats), ...unpricedLines(paint, total, stats), ...differenceLines(paint, stats)]
    : [];
}
