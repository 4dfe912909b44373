import { textsOf } from "../../../model/messages.js";
import type { Message } from "../../../model/metamodel.js";
import { at, defineCheck } from "../check.js";
import { count } from "../options.js";
import { textWidth } from "../text-width.js";

/** A reply's blocks are taken together, since some sources cut one thought into many. */
function thoughtOf(reply: Message): { reply: Message; text: string; width: number }[] {
  const text = textsOf(reply, "reasoning").filter(Boolean).join("\n");
  const width = textWidth(text);
  return width > 0 ? [{ reply, text, width }] : [];
}

export const thinkingSubstance = defineCheck({
  id: "thinking-substance",
  group: "thinking",
  severity: "warning",
  title: { en: "Thinking substance", zh: "思考内容充实度" },
  fault: { en: "Reasoning too short", zh: "思考内容过短" },
  about: {
    en: "The median length of a reply's visible reasoning is too small. A CJK character counts double. Skips where no reasoning is visible.",
    zh: "各条回复可见思考的长度中位数过小。中日韩字符按两个字符计。没有可见思考时跳过。",
  },
  options: { minChars: count({ en: "Least median length", zh: "长度中位数下限" }, 10, 40, 120) },
  judge({ threads }, { minChars }) {
    const thoughts = threads.flatMap(({ replies }) => replies.flatMap(thoughtOf)).sort((a, b) => a.width - b.width);
    const lower = thoughts[(thoughts.length - 1) >> 1];
    const upper = thoughts[thoughts.length >> 1];
    if (!lower || !upper) return { skip: { en: "No reasoning is visible.", zh: "没有可见的思考内容。" } };
    const measured = (lower.width + upper.width) / 2;
    const message = {
      en: `The median length of the reasoning is ${measured} characters, under ${minChars}. Use a harder task or a higher effort.`,
      zh: `思考长度的中位数为 ${measured} 个字符，低于 ${minChars}。请换用更难的任务或提高思考强度。`,
    };
    return {
      metrics: { measured, min: minChars, unit: "characters", replies: thoughts.length },
      findings: measured < minChars ? [{ message, ...at(lower.reply), quote: lower.text }] : [],
    };
  },
});
