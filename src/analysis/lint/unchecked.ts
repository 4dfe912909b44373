// What several rules say alike when they cannot check something.
import type { Wording } from "../../base/languages.js";
import type { Call, ThreadView } from "../../model/run/thread.js";
import type { FailureWhen } from "../../model/run/tool-spec.js";
import type { Gap, RuleContext } from "./rule.js";

const LACKS = {
  arguments: { cause: "arguments_unknown", zh: "参数" },
  results: { cause: "result_unrecorded", zh: "结果" },
} as const;

export const NO_CALLS: Wording = { en: "there are no tool calls", zh: "没有工具调用" };
export const NO_RESULTS: Wording = { en: "the input keeps no tool results", zh: "输入不保存工具结果" };

export const fewerCallsThan = (least: number): Wording => ({
  en: `there are fewer than ${least} tool calls`,
  zh: `工具调用少于 ${least} 次`,
});

/** One suppression for all the calls that could not be judged because the input lacks something. */
export function suppressUnrecorded(context: RuleContext, lacking: keyof typeof LACKS, calls: readonly Call[]): void {
  if (calls.length === 0) return;
  const { cause, zh } = LACKS[lacking];
  const reason = {
    en: `the ${lacking} of these calls are not recorded in a form that can be compared`,
    zh: `这些调用的${zh}没有以可比较的形式记录`,
  };
  context.suppress("not_recorded", reason, { steps: calls, evidence: { tools: toolNamesOf(calls), cause } });
}

/** For the calls among these that have no result, each once. */
export function suppressUnanswered(context: RuleContext, items: readonly { readonly call: Call }[]): void {
  suppressUnrecorded(context, "results", [...new Set(items.flatMap(({ call }) => (call.result ? [] : call)))]);
}

export const toolNamesOf = (calls: readonly Call[]): string[] =>
  [...new Set(calls.map(({ tool }) => tool.name))].sort();

export function suppressWithoutResults({ calls, capabilities }: ThreadView, context: RuleContext): void {
  const gap = calls.length > 0 && !capabilities.results ? "not_recorded" : "not_applicable";
  context.suppress(gap, { en: "the trace has no tool results", zh: "轨迹中没有工具结果" });
}

/** Why it cannot be told whether a call of this tool succeeded. */
export function whyOutcomeIsUnknown(tool: string, test: FailureWhen | undefined): { gap: Gap; reason: Wording } {
  return test && test.broken === undefined
    ? {
        gap: "not_recorded",
        reason: {
          en: `the result of '${tool}' lacks the field that failure_when reads`,
          zh: `“${tool}”的结果缺少 failure_when 要读取的字段`,
        },
      }
    : {
        gap: "needs_contract",
        reason: {
          en: `the result of '${tool}' has no status, and the tool has no usable failure_when`,
          zh: `“${tool}”的结果没有状态，该工具也没有可用的 failure_when`,
        },
      };
}
