// The tables of differences that the terminal and the page share.
import type { Comparison, Difference, Differences } from "../../analysis/compare/report.js";
import { RULES } from "../../analysis/lint/rules/table.js";
import { type Language, verbatim, type Wording } from "../../base/languages.js";
import { grouped, joined } from "../../base/words.js";
import { behaviourWord } from "../../reports/behaviour-words.js";
import { decimals, type Format, percent, points, signed, signedRange } from "./numbers.js";

export interface Row {
  readonly label: string;
  readonly difference: Difference;
  /** One for each of `columnsIn`. */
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

export const columnsIn = (language: Language): string[] => [
  "A",
  "B",
  "B - A",
  { en: "95% interval", zh: "95% 置信区间" }[language],
  "n",
];

type Line = readonly [label: Wording, difference: Difference | null, value: Format, change?: Format];

function rowOf([label, difference, value, change = value]: Line, language: Language): Row | [] {
  if (!difference) return [];
  const { a, b, interval, n } = difference;
  const count = n.a === n.b ? grouped(n.a) : `${grouped(n.a)} / ${grouped(n.b)}`;
  const range = interval ? signedRange(interval, change)[language] : "-";
  const cells = [value(a), value(b), signed(difference.difference, change), range, count];
  return {
    label: label[language],
    difference,
    cells,
    isClear: interval !== null && (interval[0] > 0 || interval[1] < 0),
  };
}

function amountLines({ differences: all, currency }: Comparison): Line[] {
  return [
    [{ en: `Cost in ${currency}`, zh: `费用（${currency}）` }, all.cost, decimals(4)],
    [{ en: "Tokens", zh: "token 总数" }, all.tokens, decimals(0)],
    [{ en: "Input tokens", zh: "输入 token" }, all.inputTokens, decimals(0)],
    [{ en: "Output tokens", zh: "输出 token" }, all.outputTokens, decimals(0)],
    [{ en: "Steps", zh: "步数" }, all.steps, decimals(1)],
    [{ en: "Tool calls", zh: "工具调用" }, all.toolCalls, decimals(1)],
    [{ en: "Tool errors", zh: "工具报错" }, all.toolErrors, decimals(2)],
  ];
}

/** Without what occurs on neither side. */
const occurring = (differences: Differences): [string, Difference | null][] =>
  Object.entries(differences).filter(([, difference]) => difference?.a || difference?.b);

/** A plugin's rule goes by its id alone. */
const ruleLabel = (id: string): Wording =>
  joined([verbatim(id), RULES.find((rule) => rule.id === id)?.title ?? []].flat(), verbatim(" "));

export function sectionsOf(comparison: Comparison, language: Language): Section[] {
  const { actions, endings, findings } = comparison.differences;
  const section = (title: Wording, lines: readonly Line[], hasOneUnit = true): Section | [] => {
    const rows = lines.flatMap((line) => rowOf(line, language));
    return rows.length > 0 ? { title: title[language], hasOneUnit, rows } : [];
  };
  // biome-ignore format: one section a line
  return [
    section({ en: "Mean of a run", zh: "每条轨迹的平均值" }, amountLines(comparison), false),
    section({ en: "Calls in a run", zh: "每条轨迹的调用次数" }, occurring(actions).map(([action, difference]) => [behaviourWord("actions", action), difference, decimals(2)])),
    section({ en: "Endings", zh: "结束方式" }, occurring(endings).map(([ending, difference]) => [behaviourWord("endings", ending), difference, percent, points])),
    section({ en: "Runs with a finding", zh: "存在问题的轨迹占比" }, occurring(findings).map(([id, difference]) => [ruleLabel(id), difference, percent, points])),
  ].flat();
}

/** How to read the tables, and what they lack. */
export function sectionNotes(comparison: Comparison, sections: readonly Section[]): Wording[] {
  const rows = sections.flatMap((section) => section.rows);
  if (rows.length === 0) return [];
  const lacking = amountLines(comparison).flatMap(([label, difference]) => (difference ? [] : label));
  const { paired, a, b } = comparison;
  const unit = paired || a.tasks + b.tasks > 0 ? { en: "tasks", zh: "任务" } : { en: "runs", zh: "轨迹" };
  const names = joined(lacking, { en: ", ", zh: "、" });
  return [
    {
      en: `n counts the ${unit.en} for which the measure is known${paired ? " on both sides" : ""}.`,
      zh: `n 是该指标${paired ? "在两侧都" : ""}已知的${unit.zh}数。`,
    },
    rows.some(({ isClear }) => isClear) && {
      en: "* The interval leaves out 0. About 1 row in 20 does so by chance.",
      zh: "* 区间不含 0。大约每 20 行就有 1 行会偶然如此。",
    },
    rows.some(({ difference }) => !difference.interval) && {
      en: "- Too few values, or no spread, for an interval.",
      zh: "- 数值太少或全都相同，无法给出区间。",
    },
    lacking.length > 0 && {
      en: `Not compared, since A or B lacks them: ${names.en}.`,
      zh: `A 或 B 缺少以下指标，未作比较：${names.zh}。`,
    },
  ].filter((note) => note !== false);
}
