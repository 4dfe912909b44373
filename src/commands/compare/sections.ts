// The tables of differences that the terminal and the page share.
import type { Comparison, Difference, Differences } from "../../analysis/compare/report.js";
import { RULES } from "../../analysis/lint/rules/table.js";
import { grouped } from "../../base/words.js";
import { decimals, type Format, percent, points, signed, signedRange } from "./numbers.js";

export interface Row {
  readonly label: string;
  readonly difference: Difference;
  /** One for each of `COLUMNS`. */
  readonly cells: readonly string[];
  /** Whether the interval leaves out 0. */
  readonly isClear: boolean;
}

export interface Section {
  readonly title: string;
  /** Whether its rows have one unit, and so can share an axis. */
  readonly hasOneUnit: boolean;
  readonly rows: readonly Row[];
}

export const COLUMNS = ["A", "B", "B - A", "95% interval", "n"];

type Line = readonly [label: string, difference: Difference | null, value: Format, change?: Format];

function rowOf([label, difference, value, change = value]: Line): Row | [] {
  if (!difference) return [];
  const { a, b, interval, n } = difference;
  const count = n.a === n.b ? grouped(n.a) : `${grouped(n.a)} / ${grouped(n.b)}`;
  const range = interval ? signedRange(interval, change) : "-";
  const cells = [value(a), value(b), signed(difference.difference, change), range, count];
  return { label, difference, cells, isClear: interval !== null && (interval[0] > 0 || interval[1] < 0) };
}

function amountLines({ differences: all, currency }: Comparison): Line[] {
  return [
    [`Cost in ${currency}`, all.cost, decimals(4)],
    ["Tokens", all.tokens, decimals(0)],
    ["Input tokens", all.inputTokens, decimals(0)],
    ["Output tokens", all.outputTokens, decimals(0)],
    ["Steps", all.steps, decimals(1)],
    ["Tool calls", all.toolCalls, decimals(1)],
    ["Tool errors", all.toolErrors, decimals(2)],
  ];
}

/** Without what occurs on neither side. */
const occurring = (differences: Differences): [string, Difference | null][] =>
  Object.entries(differences).filter(([, difference]) => difference?.a || difference?.b);

/** A plugin's rule goes by its id alone. */
const ruleLabel = (id: string): string => [id, RULES.find((rule) => rule.id === id)?.title.en ?? []].flat().join(" ");

export function sectionsOf(comparison: Comparison): Section[] {
  const { actions, endings, findings } = comparison.differences;
  const section = (title: string, lines: readonly Line[], hasOneUnit = true): Section | [] => {
    const rows = lines.flatMap(rowOf);
    return rows.length > 0 ? { title, hasOneUnit, rows } : [];
  };
  // biome-ignore format: one section a line
  return [
    section("Mean of a run", amountLines(comparison), false),
    section("Calls in a run", occurring(actions).map(([action, difference]) => [action, difference, decimals(2)])),
    section("Endings", occurring(endings).map(([ending, difference]) => [ending, difference, percent, points])),
    section("Runs with a finding", occurring(findings).map(([id, difference]) => [ruleLabel(id), difference, percent, points])),
  ].flat();
}

/** How to read the tables, and what they lack. */
export function sectionNotes(comparison: Comparison, sections: readonly Section[]): string[] {
  const rows = sections.flatMap((section) => section.rows);
  if (rows.length === 0) return [];
  const lacking = amountLines(comparison).flatMap(([label, difference]) => (difference ? [] : label));
  const { paired, a, b } = comparison;
  const unit = paired || a.tasks + b.tasks > 0 ? "tasks" : "runs";
  return [
    `n counts the ${unit} for which the measure is known${paired ? " on both sides" : ""}.`,
    rows.some(({ isClear }) => isClear) && "* The interval leaves out 0. About 1 row in 20 does so by chance.",
    rows.some(({ difference }) => !difference.interval) && "- Too few values, or no spread, for an interval.",
    lacking.length > 0 && `Not compared, since A or B lacks them: ${lacking.join(", ")}.`,
  ].filter((note) => note !== false);
}
