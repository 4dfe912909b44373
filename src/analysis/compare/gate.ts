// `--fail-on regression`. A run that crashes leaves no outcome, and must not get B through the gate that way.

import { sum } from "../../base/collections.js";
import { type Wording, worded } from "../../base/languages.js";
import { counted } from "../../base/words.js";
import { LEVEL } from "../statistics/interval.js";
import { compareRates, hasOutcome, tallyOf, verdictOf } from "./rates.js";
import type { Both, Comparison, Gate } from "./report.js";
import type { Matched, Task, Trial } from "./tasks.js";

const FAILED: Trial = { resolved: false, sessions: [] };

const unknownIn = (task: Task): number => task.trials.length - tallyOf(task).runs;

/** Had B failed the tasks that it has no outcome for, and the trials of which it lacks more outcomes than A. */
function worstPairs(matched: Matched): Both<Task>[] {
  const inB = new Map(matched.pairs.map(({ a, b }) => [a, b]));
  return matched.a
    .filter((a) => a.key !== undefined && hasOutcome(a))
    .map((a) => {
      const b = inB.get(a) ?? { trials: [] };
      const length = hasOutcome(b) ? Math.max(unknownIn(b) - unknownIn(a), 0) : 1;
      return { a, b: { trials: b.trials.concat(Array.from({ length }, () => FAILED)) } };
    });
}

/** The same batch with failures in place of the outcomes that only B lacks, and their number. */
function worstCase(matched: Matched): { readonly worst: Matched; readonly lacking: number } {
  if (matched.pairs.length > 0) {
    const pairs = worstPairs(matched);
    return { worst: { ...matched, pairs }, lacking: pairs.filter(({ b }) => b.trials.includes(FAILED)).length };
  }
  const lacking = Math.max(sum(matched.b.map(unknownIn)) - sum(matched.a.map(unknownIn)), 0);
  const failures = Array.from({ length: lacking }, () => ({ trials: [FAILED] }));
  return { worst: { ...matched, b: matched.b.concat(failures) }, lacking };
}

const gate = (result: Gate["result"], reason: Wording): Gate => ({ result, ...worded("reason", reason) });

export function gateOf(matched: Matched, verdict: Comparison["verdict"]): Gate {
  if (verdict === "worse")
    return gate("failed", {
      en: `B resolves significantly less than A (two-sided p < ${LEVEL}).`,
      zh: `B 的解决率显著低于 A（双侧 p < ${LEVEL}）。`,
    });
  if (verdict === "unknown")
    return gate("undecided", { en: "There are no resolve rates to test.", zh: "没有可供检验的解决率。" });
  const hasIds = [matched.a, matched.b].every((tasks) => tasks.some(({ key }) => key !== undefined));
  if (hasIds && matched.pairs.length === 0)
    return gate("undecided", {
      en: "B ran none of A's tasks. Give both sides the same tasks.",
      zh: "B 没有运行 A 的任何任务。请让两侧使用相同的任务。",
    });
  const { worst, lacking } = worstCase(matched);
  if (lacking > 0 && verdictOf(compareRates(worst)) === "worse")
    return gate("undecided", {
      en: `B lacks outcomes for ${counted(lacking, matched.pairs.length > 0 ? "task" : "run")}, and as failures those would be a regression. Run them again, or leave them out of both sides.`,
      zh: `B 有 ${lacking} ${matched.pairs.length > 0 ? "个任务" : "条轨迹"}缺少结果，若都算作失败就是退步。请重新运行它们，或从两侧都去掉。`,
    });
  return gate("passed", {
    en: `B does not resolve significantly less than A (two-sided p < ${LEVEL}).`,
    zh: `B 的解决率没有显著低于 A（双侧 p < ${LEVEL}）。`,
  });
}
