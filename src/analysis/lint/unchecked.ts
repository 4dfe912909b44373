// What several rules say alike when they cannot check something.
import type { Call, ThreadView } from "../../model/run/thread.js";
import type { FailureWhen } from "../../model/run/tool-spec.js";
import type { Gap, RuleContext } from "./rule.js";

const CAUSES = { arguments: "arguments_unknown", results: "result_unrecorded" } as const;

/** One suppression for all the calls that could not be judged because the input lacks something. */
export function suppressUnrecorded(context: RuleContext, lacking: keyof typeof CAUSES, calls: readonly Call[]): void {
  if (calls.length === 0) return;
  context.suppress("not_recorded", `the ${lacking} of these calls are not recorded in a form that can be compared`, {
    steps: calls,
    evidence: { tools: toolNamesOf(calls), cause: CAUSES[lacking] },
  });
}

/** For the calls among these that have no result, each once. */
export function suppressUnanswered(context: RuleContext, items: readonly { readonly call: Call }[]): void {
  suppressUnrecorded(context, "results", [...new Set(items.flatMap(({ call }) => (call.result ? [] : call)))]);
}

export const toolNamesOf = (calls: readonly Call[]): string[] =>
  [...new Set(calls.map(({ tool }) => tool.name))].sort();

export function suppressWithoutResults({ calls, capabilities }: ThreadView, context: RuleContext): void {
  const gap = calls.length > 0 && !capabilities.results ? "not_recorded" : "not_applicable";
  context.suppress(gap, "the trace has no tool results");
}

/** Why it cannot be told whether a call of this tool succeeded. */
export function whyOutcomeIsUnknown(tool: string, test: FailureWhen | undefined): { gap: Gap; reason: string } {
  return test && test.broken === undefined
    ? { gap: "not_recorded", reason: `the result of '${tool}' lacks the field that failure_when reads` }
    : {
        gap: "needs_contract",
        reason: `the result of '${tool}' has no status, and the tool has no usable failure_when`,
      };
}
