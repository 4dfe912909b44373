import { compareText } from "../../../base/collections.js";
import type { Call } from "../../../model/run/thread.js";
import { callEvidence } from "../call-arguments.js";
import type { Example, Rule } from "../rule.js";
import { NO_CALLS } from "../unchecked.js";

/** Frameworks add a finishing tool of their own, and a call that does not parse may have no name. */
function isExempt({ tool }: Call): boolean {
  return tool.finishes || tool.name === "";
}

const calling = (name: string): Example => ({
  steps: [{ type: "tool_call", call_id: "c1", name, args: {} }],
  tools: { list_rooms: {} },
});

export const unknownTool: Rule = {
  id: "R7",
  findingType: "unknown_tool",
  title: { en: "The tool is not declared", zh: "工具未声明" },
  explanation: {
    en:
      "Finds calls to a tool that neither tools.json nor the input declares. A list may be incomplete, so they are candidates. " +
      "Without tools.json, a tool that is known to have worked is left alone: agents load tools late, and give subagents others.",
    zh: "查找 tools.json 和输入都没有声明的工具的调用。工具列表可能不全，所以算疑似问题。没有 tools.json 时，确知调用成功过的工具不报告：智能体会延迟加载工具，子智能体的工具也可能不同。",
  },
  tiers: ["candidate"],
  examples: { wrong: calling("show_rooms"), right: calling("list_rooms") },
  check({ calls, tools }, context) {
    if (calls.length === 0) return context.suppress("not_applicable", NO_CALLS);
    const listed = [...(tools.file?.tools.keys() ?? [])];
    const declared = [...new Set([...listed, ...tools.offered])].sort(compareText);
    if (declared.length === 0)
      return context.suppress("needs_contract", {
        en: "neither tools.json nor the input lists any tools",
        zh: "tools.json 和输入都没有列出任何工具",
      });
    const unlisted = calls.filter((call) => !call.tool.spec && !call.tool.offered && !isExempt(call));
    const worked = new Set(unlisted.filter(({ result }) => result?.part.isError === false).map(({ tool }) => tool));
    for (const call of unlisted) {
      if (listed.length === 0 && worked.has(call.tool)) continue;
      context.report({
        tier: "candidate",
        summary: {
          en: `${call.tool.name} is not among the declared tools, so the model may have made it up.`,
          zh: `“${call.tool.name}”不在已声明的工具之中，可能是模型编造的。`,
        },
        steps: [call],
        evidence: { ...callEvidence(call), declared_tools: declared },
        possibleFalsePositive: true,
      });
    }
  },
};
