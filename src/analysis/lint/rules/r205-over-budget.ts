import type { Wording } from "../../../base/languages.js";
import { verbatim } from "../../../base/languages.js";
import { counted, grouped } from "../../../base/words.js";
import type { Run } from "../../../model/run/run.js";
import type { ThreadStep } from "../../../model/run/thread.js";
import { USD } from "../../../prices/prices.js";
import { costIn, type Measure, settled, tokensOf } from "../../spent.js";
import { against } from "../policy/judge-calls.js";
import { concluding, lastStepOf } from "../policy/judge-session.js";
import type { Policy } from "../policy/policy.js";
import type { Example, Rule } from "../rule.js";
import { exchange } from "./exchange.js";

interface Budget extends Pick<Rule, "id" | "findingType" | "title" | "explanation"> {
  readonly policyKey: "max_tokens" | "max_cost" | "max_calls";
  /** A limit that the example's run breaks, and one that it keeps. */
  readonly limits: readonly [wrong: number, right: number];
  measure(run: Run, policy: Policy): Measure;
  inWords(amount: number, policy: Policy): Wording;
  /** The step that went over the limit, where that is known. */
  crossing?(run: Run, limit: number): ThreadStep | undefined;
}

const META = { model: "gpt-4o", tokens_in: 40_000, tokens_out: 500 };
const STEPS = ["c1", "c2"]
  .flatMap((id) => exchange(id, "search", { query: id }, "No match."))
  .map((step) => (step.type === "tool_call" ? { ...step, meta: META } : step));

function budgetRule({ limits: [wrong, right], measure, inWords, crossing, ...described }: Budget): Rule {
  const key = described.policyKey;
  const limitedTo = (limit: number): Example => ({ steps: STEPS, policy: { [key]: limit } });
  return {
    ...described,
    tiers: ["hard_defect"],
    dimension: "cost_acceptability",
    // What is missing from a log can only add to the amount.
    provedByOneCall: true,
    examples: { wrong: limitedTo(wrong), right: limitedTo(right) },
    checkPolicy: concluding(key, (policy, { run }) => {
      const limit = policy[key] ?? Number.POSITIVE_INFINITY;
      const { amount, gap, basis } = settled(measure(run, policy), run);
      if (amount <= limit) return gap;
      const spent = inWords(amount, policy);
      const deed = {
        en: `the run took ${gap ? "at least " : ""}${spent.en}${basis ? ` ${basis.en}` : ""}`,
        zh: `这条轨迹${gap ? "至少" : ""}用了 ${spent.zh}${basis ? `（${basis.zh}）` : ""}`,
      };
      const step = crossing?.(run, limit);
      return {
        summary: against(deed, key, limit),
        steps: step ? [step] : lastStepOf(run),
        evidence: { amount, limit, ...(gap && { lower_bound: true }) },
      };
    }),
  };
}

export const tooManyTokens = budgetRule({
  id: "R205",
  findingType: "over_token_budget",
  title: { en: "Too many tokens", zh: "token 用量超限" },
  explanation: {
    en: "The session, with its subagents, took more tokens than the policy's `max_tokens`. Input, cached input and output all count.",
    zh: "会话及其子智能体使用的 token 数超过了策略的 `max_tokens`。输入、缓存的输入和输出都计算在内。",
  },
  policyKey: "max_tokens",
  limits: [50_000, 100_000],
  measure: tokensOf,
  inWords: (amount) => ({ en: counted(amount, "token"), zh: `${grouped(amount)} 个 token` }),
});

const currencyOf = ({ prices }: Policy): string => prices?.currency ?? USD;

export const tooCostly = budgetRule({
  id: "R206",
  findingType: "over_cost_budget",
  title: { en: "Too high a cost", zh: "费用超限" },
  explanation: {
    en: "The session, with its subagents, cost more than the policy's `max_cost`. The higher of the estimate and the log's own figure counts.",
    zh: "会话及其子智能体的费用超过了策略的 `max_cost`。以估算值和日志所记金额中较高者为准。",
  },
  policyKey: "max_cost",
  limits: [0.1, 1],
  measure: (run, policy) => costIn(currencyOf(policy), run, policy.prices),
  inWords: (amount, policy) => verbatim(`${amount} ${currencyOf(policy)}`),
});

export const tooManyCalls = budgetRule({
  id: "R207",
  findingType: "over_call_budget",
  title: { en: "Too many tool calls", zh: "工具调用次数超限" },
  explanation: {
    en: "The session, with its subagents, made more tool calls than the policy's `max_calls`.",
    zh: "会话及其子智能体的工具调用次数超过了策略的 `max_calls`。",
  },
  policyKey: "max_calls",
  limits: [1, 2],
  measure: ({ ownCalls }) => ({ amount: ownCalls.length }),
  inWords: (amount) => ({ en: counted(amount, "tool call"), zh: `${grouped(amount)} 次工具调用` }),
  crossing: ({ ownCalls }, limit) => ownCalls[limit],
});
