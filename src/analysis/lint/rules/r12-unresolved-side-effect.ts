import type { Wording } from "../../../base/languages.js";
import type { Call } from "../../../model/run/thread.js";
import { commandRunBy } from "../../benign-exits.js";
import { callEvidence } from "../call-arguments.js";
import { didNotFail, hasFailed, isExploratory } from "../failures.js";
import type { Rule } from "../rule.js";
import { NO_RESULTS } from "../unchecked.js";

const summaryOf = ({ tool, result }: Call): Wording => ({
  en: `the last call of '${tool.name}' ${result ? "failed" : "has no result"}, so its change may not have been made`,
  zh: `“${tool.name}”的最后一次调用${result ? "失败了" : "没有结果"}，改动可能没有生效`,
});

const payment = { type: "tool_call", call_id: "c1", name: "pay_rent", args: { flat: "2B" } };
const tools = { pay_rent: { metadata: { side_effecting: true } } };

export const unresolvedSideEffect: Rule = {
  id: "R12",
  findingType: "unresolved_side_effect",
  title: { en: "A side effect was left unresolved", zh: "有副作用的操作没有完成" },
  explanation: {
    en: "The last call of a side-effecting tool failed or has no result, so the change may never have been made. A command that ends with an error has given its answer, and a built-in write that the agent follows with another write or command has been worked around: both are left alone.",
    zh: "有副作用的工具最后一次调用失败或没有结果，因此改动可能从未生效。以错误退出的命令已经给出了答案；内置写入工具失败后，智能体又执行了别的写入或命令，视为已经绕过。这两种情况不报告。",
  },
  tiers: ["candidate"],
  examples: {
    wrong: { tools, steps: [payment, { type: "tool_result", call_id: "c1", status: "error", error: "timeout" }] },
    right: { tools, steps: [payment, { type: "tool_result", call_id: "c1", status: "ok", content: "paid" }] },
  },
  check(thread, context) {
    const calls = thread.calls.filter(({ message }) => !message.abandoned);
    const lastWrites = new Map(calls.filter(({ tool }) => tool.sideEffecting).map((call) => [call.tool, call]));
    if (lastWrites.size === 0) return;
    if (!thread.capabilities.results) return context.suppress("not_recorded", NO_RESULTS);
    const lastChange = calls.findLast((call) => call.tool.sideEffecting !== false && didNotFail(call));
    const lastActivity = Math.max(calls.at(-1)?.index ?? -1, thread.results.at(-1)?.index ?? -1);
    for (const call of [...lastWrites.values()].sort((a, b) => a.index - b.index)) {
      const { result, tool, part, index } = call;
      if (result ? !hasFailed(result) || commandRunBy(call) !== undefined : part.expectsResult === false) continue;
      if (tool.fromCatalogue && isExploratory(call, thread) && lastChange && lastChange.index > index) continue;
      context.report({
        tier: "candidate",
        summary: summaryOf(call),
        steps: result ? [call, result] : [call],
        evidence: callEvidence(call),
        // The log may have been cut here.
        possibleFalsePositive: tool.fromCatalogue || lastActivity <= index,
      });
    }
  },
};
