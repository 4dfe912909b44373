import { isObject, tryJson } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import type { Call } from "../../../model/run/thread.js";
import { callEvidence, isMalformed, takesText, wasCutShort } from "../call-arguments.js";
import type { Example, Rule } from "../rule.js";
import { NO_CALLS } from "../unchecked.js";

function hasBrokenRecord(call: Call): boolean {
  const { rawArgumentsFrom, rawArguments = "" } = call.part;
  return rawArgumentsFrom === "exporter" && !takesText(call) && !isObject(tryJson(rawArguments));
}

function reasonToDoubt(call: Call): Wording | undefined {
  if (call.part.rawArgumentsFrom) return { en: "An exporter may have cut the text.", zh: "文本可能被导出程序截断了。" };
  return wasCutShort(call)
    ? {
        en: "The reply was stopped, perhaps before the model had finished.",
        zh: "回复被中止了，当时模型可能还没写完。",
      }
    : undefined;
}

const lookup = (text: string): Example => ({
  steps: [{ type: "tool_call", call_id: "c1", name: "get_weather", raw_text: text }],
});

export const malformedArguments: Rule = {
  id: "R6",
  findingType: "malformed_arguments",
  title: { en: "Arguments are not a JSON object", zh: "参数不是 JSON 对象" },
  explanation: {
    en:
      "Finds calls whose arguments, as the model wrote them, are not a JSON object. Tools that take free text are left alone. " +
      "Text that an exporter or an interruption may have cut is only a candidate. " +
      "Where an agent program stores broken arguments as `{}` with no mark, this rule cannot see them.",
    zh: "查找模型写出的参数不是 JSON 对象的调用。接受自由文本的工具不报告。可能被导出程序或中断截断的文本只算疑似问题。如果智能体程序把损坏的参数存成 `{}` 且不作标记，本规则无法发现。",
  },
  tiers: ["hard_defect", "candidate"],
  dimension: "tool_accuracy",
  provedByOneCall: true,
  examples: { wrong: lookup('{"city": "Oslo'), right: lookup('{"city": "Oslo"}') },
  check({ calls }, context) {
    if (calls.length === 0) context.suppress("not_applicable", NO_CALLS);
    for (const call of calls) {
      if (!isMalformed(call) && !hasBrokenRecord(call)) continue;
      const [{ name }, doubt] = [call.tool, reasonToDoubt(call)];
      context.report({
        tier: doubt ? "candidate" : "hard_defect",
        summary: {
          en: `The arguments of ${name || "a call"} are not a JSON object.${doubt ? ` ${doubt.en}` : ""}`,
          zh: `${name ? `“${name}”` : "某次调用"}的参数不是 JSON 对象。${doubt?.zh ?? ""}`,
        },
        steps: [call],
        evidence: { ...callEvidence(call), raw_arguments: call.part.rawArguments },
        possibleFalsePositive: doubt !== undefined,
      });
    }
  },
};
