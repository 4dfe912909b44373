// The sentences that the terminal and the page share.
import type { Comparison, Gate, Method, Paired, Side } from "../../analysis/compare/report.js";
import type { Language, Wording } from "../../base/languages.js";
import { counted, grouped, joined } from "../../base/words.js";
import { percent, percentRange, points, pText, signed, signedRange } from "./numbers.js";

const METHODS: Readonly<Record<Method, Wording>> = {
  mcnemar: { en: "exact McNemar test", zh: "McNemar 精确检验" },
  bootstrap: { en: "paired bootstrap over tasks", zh: "按任务的配对自助法" },
  fisher: { en: "Fisher's exact test", zh: "Fisher 精确检验" },
  welch: { en: "Welch's t test over tasks", zh: "按任务的 Welch t 检验" },
};

export const GATE_WORDS: Readonly<Record<Gate["result"], Wording>> = {
  passed: { en: "The gate passed.", zh: "门禁通过。" },
  failed: { en: "The gate failed.", zh: "门禁不通过。" },
  undecided: { en: "The gate cannot judge.", zh: "门禁无法判定。" },
};

/** Five tasks that all go one way have p = 0.0625. */
const FEWEST_TASKS = 6;

export const sidesOf = ({ a, b }: Comparison): { name: string; side: Side }[] => [
  { name: "A", side: a },
  { name: "B", side: b },
];

const sidesWhere = (comparison: Comparison, holds: (side: Side) => boolean): string[] =>
  sidesOf(comparison).flatMap(({ name, side }) => (holds(side) ? name : []));

function whyNoTest(comparison: Comparison): Wording {
  const lacking = sidesWhere(comparison, ({ outcomes }) => !outcomes);
  if (lacking.length > 0)
    return {
      en: `no run of ${lacking.join(" or ")} has an outcome`,
      zh: `${lacking.join(" 和 ")} 的轨迹都没有评测结果`,
    };
  return comparison.resolveRate
    ? { en: "there are too few tasks, or all are alike", zh: "任务太少，或结果全都相同" }
    : { en: "no task has an outcome on both sides", zh: "没有任何任务在两侧都有评测结果" };
}

export function headline(comparison: Comparison): Wording {
  const { verdict, resolveRate: rate } = comparison;
  if (verdict === "unknown" || !rate) {
    const { en, zh } = whyNoTest(comparison);
    return { en: `The resolve rates cannot be compared: ${en}.`, zh: `无法比较解决率：${zh}。` };
  }
  const [a, b] = [percent(rate.a), percent(rate.b)];
  if (verdict === "not_significant")
    return {
      en: `No significant difference: B resolves ${b}, and A ${a}.`,
      zh: `差异不显著：B 的解决率为 ${b}，A 为 ${a}。`,
    };
  return {
    en: `B resolves significantly ${verdict === "worse" ? "less" : "more"} than A: ${b} against ${a}.`,
    zh: `B 的解决率显著${verdict === "worse" ? "低于" : "高于"} A：${b} 对 ${a}。`,
  };
}

function pairing(comparison: Comparison): Wording {
  const { paired } = comparison;
  if (paired) {
    const tasks = paired.tasks || paired.unknown.length;
    return { en: `Paired by task, on ${counted(tasks, "task")}.`, zh: `按任务配对，共 ${grouped(tasks)} 个任务。` };
  }
  const lacking = sidesWhere(comparison, ({ tasks }) => tasks === 0);
  const { en, zh } =
    lacking.length > 0
      ? { en: `there are no task ids in ${lacking.join(" or ")}`, zh: `${lacking.join(" 和 ")} 没有任务编号` }
      : { en: "A and B have no task in common", zh: "A 和 B 没有共同的任务" };
  return {
    en: `Not paired, since ${en}. This compares two distributions, whose tasks may differ.`,
    zh: `${zh}，因此未配对。这里比较的是两个分布，两侧的任务可能不同。`,
  };
}

/** What the headline rests on. */
export function grounds(comparison: Comparison): Wording[] {
  const { resolveRate: rate, paired, a, b } = comparison;
  if (!rate?.interval || rate.pValue === null) return [pairing(comparison)];
  const [change, range, p] = [signed(rate.difference, points), signedRange(rate.interval, points), pText(rate.pValue)];
  const ofAllRuns = [a, b].map(({ outcomes }) => percent(outcomes?.rate ?? 0));
  return [
    {
      en: `B - A is ${change} points (95% interval ${range.en}; ${p}, ${METHODS[rate.method].en}).`,
      zh: `B - A 为 ${change} 个百分点（95% 置信区间 ${range.zh}；${p}，${METHODS[rate.method].zh}）。`,
    },
    pairing(comparison),
    paired !== null &&
      paired.tasks < FEWEST_TASKS && {
        en: `With fewer than ${FEWEST_TASKS} tasks, no difference can be significant.`,
        zh: `任务少于 ${FEWEST_TASKS} 个时，任何差异都不可能显著。`,
      },
    paired !== null &&
      rate.method === "bootstrap" && {
        en: `A has the higher rate on ${counted(paired.higherInA, "task")}, and B on ${grouped(paired.higherInB)}.`,
        zh: `A 在 ${grouped(paired.higherInA)} 个任务上解决率更高，B 在 ${grouped(paired.higherInB)} 个任务上更高。`,
      },
    (percent(rate.a) !== ofAllRuns[0] || percent(rate.b) !== ofAllRuns[1]) && {
      en: `The rates above are means over the ${paired ? "paired " : ""}tasks, and those in the table are of all runs.`,
      zh: `以上解决率是各${paired ? "配对" : ""}任务的平均值，表中的则按全部轨迹计算。`,
    },
  ].filter((line) => line !== false);
}

export const SIDE_HEADINGS: readonly Wording[] = [
  { en: "Side", zh: "组别" },
  { en: "Runs", zh: "轨迹数" },
  { en: "Tasks", zh: "任务数" },
  { en: "Resolved", zh: "已解决" },
  { en: "Rate", zh: "解决率" },
  { en: "95% interval", zh: "95% 置信区间" },
  { en: "Input", zh: "输入" },
];

export function sideCells(name: string, { runs, tasks, outcomes, inputs }: Side, language: Language): string[] {
  const resolved = outcomes
    ? [
        [outcomes.resolved, outcomes.runs].map(grouped).join({ en: " of ", zh: " / " }[language]),
        percent(outcomes.rate),
        percentRange(outcomes.interval)[language],
      ]
    : ["-", "-", "-"];
  return [name, grouped(runs), tasks > 0 ? grouped(tasks) : "-", ...resolved, inputs.join(" ")];
}

export function taskLists(paired: Paired): { title: Wording; tasks: readonly string[] }[] {
  const unknown = paired.tasks > 0 ? paired.unknown : [];
  return [
    { title: { en: "Only A resolved", zh: "仅 A 解决" }, tasks: paired.onlyA },
    { title: { en: "Only B resolved", zh: "仅 B 解决" }, tasks: paired.onlyB },
    { title: { en: "Left out, with no run in A", zh: "未计入：A 中没有轨迹" }, tasks: paired.missingInA },
    { title: { en: "Left out, with no run in B", zh: "未计入：B 中没有轨迹" }, tasks: paired.missingInB },
    { title: { en: "Left out, with an unknown outcome", zh: "未计入：评测结果未知" }, tasks: unknown },
  ].filter(({ tasks }) => tasks.length > 0);
}

/** What each side has that the figures leave out, or count only in part. */
export function gapNotes(comparison: Comparison): Wording[] {
  return sidesOf(comparison).flatMap(({ name, side }) => {
    const gaps: [count: number, noun: string, en: string, zh: string][] = [
      [side.outcomes ? side.runs - side.outcomes.runs : 0, "run", "without an outcome", "条轨迹没有评测结果"],
      [comparison.paired ? side.withoutTask : 0, "run", "without a task id", "条轨迹没有任务编号"],
      [side.withoutLog, "run", "without a readable log", "条轨迹没有可读的日志"],
      [side.partial, "run", "read in part", "条轨迹只读取了一部分"],
      [side.refused, "input", "refused", "个输入被拒绝"],
    ];
    const named = gaps
      .filter(([count]) => count > 0)
      .map(([count, noun, en, zh]) => ({ en: `${counted(count, noun)} ${en}`, zh: `${grouped(count)} ${zh}` }));
    const { en, zh } = joined(named, { en: ", ", zh: "，" });
    return named.length > 0 ? { en: `${name} has ${en}.`, zh: `${name} 中有 ${zh}。` } : [];
  });
}
