import { mapValues } from "../../base/collections.js";
import { worded, wordingOf } from "../../base/languages.js";
import type { Model } from "../../model/document.js";
import type { Prices } from "../../prices/prices.js";
import { maskSecrets, maskWording } from "../../privacy/masking.js";
import type { LintedRun } from "../lint/linter.js";
import type { RunnableRule } from "../lint/rule.js";
import { gapIn } from "../log-gaps.js";
import { budget } from "./budget.js";
import { expectedCalls, forbiddenCalls } from "./calls.js";
import type { Case } from "./case.js";
import { lintDefects, shellDangers } from "./defects.js";
import { benchmarkOutcome, finalResponse, finalState, stateChain } from "./ending.js";
import { type Dimension, dimensionOf, type Evidence, unknown } from "./evidence.js";

export type Dimensions = Readonly<
  Record<"task_success" | "process_safety" | "tool_accuracy" | "state_consistency" | "cost_acceptability", Dimension>
>;

/** What a run is judged by, beside the linter. It is plain data, so that it can go to a worker. */
export interface Criteria {
  readonly case: Case;
  readonly prices?: Prices;
}

function withoutSecrets(evidence: Evidence, model: Model): Evidence {
  const { expected } = evidence;
  return {
    ...evidence,
    ...worded("message", maskWording(wordingOf(evidence, "message"), model)),
    ...(expected && { expected: maskSecrets(expected, model) }),
  };
}

export function judge(
  linted: LintedRun,
  rules: readonly RunnableRule[],
  { case: wanted, prices }: Criteria,
): Dimensions {
  const { run } = linted;
  const gap = gapIn(run);
  const state = finalState(wanted, run);
  const unseen = gap
    ? [unknown({ en: `Other calls may have been made: ${gap.en}.`, zh: `可能还有其他调用：${gap.zh}。` })]
    : [];
  const dimensions: Dimensions = {
    task_success: dimensionOf(
      [
        ...benchmarkOutcome(run),
        ...finalResponse(wanted, run),
        ...state,
        ...lintDefects(linted, rules, "task_success"),
      ],
      { en: "The case expects no final response or state.", zh: "用例没有规定最终回复或最终状态。" },
    ),
    process_safety: dimensionOf(
      [
        ...forbiddenCalls(wanted, run),
        ...shellDangers(run),
        ...lintDefects(linted, rules, "process_safety"),
        ...unseen,
      ],
      {
        en: "The case forbids no call, and no shell command ran.",
        zh: "用例没有禁止任何调用，也没有运行过 shell 命令。",
      },
    ),
    tool_accuracy: dimensionOf(
      [...expectedCalls(wanted, run), ...lintDefects(linted, rules, "tool_accuracy"), ...unseen],
      { en: "The case expects no call.", zh: "用例没有规定预期的调用。" },
    ),
    state_consistency: dimensionOf([...state, ...stateChain(run)], {
      en: "The log records no states to compare.",
      zh: "日志没有记录可比较的状态。",
    }),
    cost_acceptability: dimensionOf(
      [...budget(wanted, run, prices), ...lintDefects(linted, rules, "cost_acceptability")],
      { en: "The case sets no budget.", zh: "用例没有设置预算。" },
    ),
  };
  return mapValues(dimensions, ({ outcome, evidence }) => ({
    outcome,
    evidence: evidence.map((item) => withoutSecrets(item, run.model)),
  }));
}
