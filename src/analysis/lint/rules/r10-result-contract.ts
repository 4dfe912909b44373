import { asObject, tryJson } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import { outcomeOf } from "../../../model/run/outcome.js";
import type { Call, Result } from "../../../model/run/thread.js";
import { callEvidence } from "../call-arguments.js";
import type { Example, Gap, Rule, RuleContext } from "../rule.js";
import { type Validation, validate } from "../schema.js";
import { breachEvidence, describeBreaches } from "../schema-breaches.js";
import { UNITS } from "../units.js";

const passes = ({ breaches, unchecked }: Validation): boolean => breaches.length === 0 && unchecked === undefined;

/** A log keeps most results as text, so a text passes if it does as it stands or as the JSON that it spells. */
function validateContent(schema: unknown, content: unknown): Validation {
  const asItStands = validate(schema, content);
  if (typeof content !== "string" || passes(asItStands) || asObject(schema).type === "string") return asItStands;
  const parsed = tryJson(content);
  if (parsed === undefined) return asItStands;
  const asJson = validate(schema, parsed);
  // A text that may pass as it stands has no certain breach.
  return passes(asJson) || asItStands.breaches.length > 0 ? asJson : asItStands;
}

/** Whether the result could be judged. */
function checkResult(call: Call, result: Result, context: RuleContext): boolean {
  const { kind } = outcomeOf(result);
  if (kind === "failed" || kind === "stopped") return false;
  const details = { steps: [result], evidence: callEvidence(call) };
  const skip = (gap: Gap, reason: Wording): false => {
    context.suppress(gap, reason, details);
    return false;
  };
  if (result.value === undefined)
    return skip("not_recorded", { en: "the result's content was not recorded", zh: "结果的内容没有记录" });
  if (result.part.truncated)
    return skip("not_recorded", { en: "the agent program cut the result", zh: "结果被智能体程序截断了" });
  const { breaches, unchecked } = validateContent(call.tool.spec?.outputSchema, result.value);
  if (unchecked !== undefined)
    skip("needs_contract", {
      en: `the tool's output schema ${unchecked.en}`,
      zh: `该工具的输出 schema ${unchecked.zh}`,
    });
  if (breaches.length === 0) return unchecked === undefined;
  const { en, zh } = describeBreaches(breaches);
  context.report({
    tier: "hard_event",
    summary: {
      en: `The result of ${call.tool.name} breaks its output schema: ${en}.`,
      zh: `“${call.tool.name}”的结果不符合其输出 schema：${zh}。`,
    },
    steps: [result],
    evidence: { ...details.evidence, errors: breachEvidence(breaches) },
  });
  return true;
}

const stock = (content: unknown): Example => ({
  steps: [
    { type: "tool_call", call_id: "c1", name: "get_stock", args: {} },
    { type: "tool_result", call_id: "c1", status: "ok", content },
  ],
  tools: { get_stock: { output_schema: { type: "object", required: ["count"] } } },
});

export const resultContract: Rule = {
  id: "R10",
  findingType: "result_contract_violation",
  title: { en: "A result breaks the tool's output schema", zh: "结果不符合工具的输出 schema" },
  explanation: {
    en:
      "Validates each result that has not failed against the tool's `output_schema` in tools.json. " +
      "A breach is the tool's fault and not the agent's. Tools with no output schema are left alone.",
    zh: "按 tools.json 中工具的 `output_schema` 校验每个未失败的结果。不符之处是工具的问题，不是智能体的问题。没有输出 schema 的工具不报告。",
  },
  tiers: ["hard_event"],
  examples: { wrong: stock({ total: 3 }), right: stock({ count: 3 }) },
  check({ results }, context) {
    let [judged, total] = [0, 0];
    for (const result of results) {
      if (result.call?.tool.spec?.outputSchema === undefined) continue;
      total++;
      if (checkResult(result.call, result, context)) judged++;
    }
    if (total > 0) context.cover(UNITS.results, judged, total);
  },
};
