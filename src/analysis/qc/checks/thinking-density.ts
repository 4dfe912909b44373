import type { Message } from "../../../model/metamodel.js";
import { at, defineCheck } from "../check.js";
import { percentages } from "../figures.js";
import { flag, ratio } from "../options.js";

function reasoningOf({ parts, usage }: Message): "visible" | "withheld" | "none" {
  if (parts.some(({ partType, content = "" }) => partType === "reasoning" && /\S/.test(content))) return "visible";
  // Some providers put the signature of withheld reasoning on the text or the call that follows it.
  if (parts.some(({ signature }) => signature !== undefined)) return "withheld";
  // Others show it only as an empty item, or in their count of tokens.
  const isEmptyItem = parts.some(({ partType, content }) => partType === "reasoning" && content === "");
  return isEmptyItem || usage?.reasoningTokens ? "withheld" : "none";
}

export const thinkingDensity = defineCheck({
  id: "thinking-density",
  group: "thinking",
  severity: "fatal",
  title: { en: "Thinking density", zh: "思考密度" },
  fault: { en: "Too few replies with reasoning", zh: "带思考的回复过少" },
  about: {
    en: "Too few replies have reasoning. Reasoning that shows only as a signature, an empty item or a count of reasoning tokens was withheld by the provider, and counts unless `countWithheld` is off. Skips where the source cannot record reasoning.",
    zh: "带思考的回复占比过低。只有签名、空的思考条目或思考 token 数、没有内容的思考属于被服务商隐藏，除非关闭 `countWithheld`，否则照常计入。来源不记录思考时跳过。",
  },
  options: {
    minRatio: ratio({ en: "Least share of replies with reasoning", zh: "带思考的回复最低占比" }, 0.1, 0.3, 0.6),
    countWithheld: flag({ en: "Count withheld reasoning", zh: "计入被隐藏的思考" }, true, true, false),
  },
  judge({ model, threads }, { minRatio, countWithheld }) {
    if (!model.capabilities.reasoning)
      return { skip: { en: "The source does not record reasoning.", zh: "该来源不记录思考过程。" }, unchecked: true };
    const replies = threads.flatMap((thread) => thread.replies);
    if (replies.length === 0) return { skip: { en: "There are no replies.", zh: "没有模型回复。" } };
    const kinds = replies.map(reasoningOf);
    const withheld = kinds.filter((kind) => kind === "withheld").length;
    const lacking = replies.filter(
      (_, index) => kinds[index] === "none" || (kinds[index] === "withheld" && !countWithheld),
    );
    const thinking = replies.length - lacking.length;
    const measured = thinking / replies.length;
    const metrics = { measured, min: minRatio, unit: "ratio", replies: replies.length, withheld } as const;
    const [first] = lacking;
    if (!first || measured >= minRatio) return { metrics, findings: [] };
    const advice =
      withheld > 0 && !countWithheld
        ? {
            en: "Withheld reasoning is not counted: record the run with its text shown.",
            zh: "被隐藏的思考不计入，请在显示思考内容的设置下重新录制。",
          }
        : {
            en: "Record the run with thinking turned on, or at a higher effort.",
            zh: "请开启思考或提高思考强度后重新录制。",
          };
    const [share, least] = percentages(measured, minRatio);
    const message = {
      en: `Replies with reasoning: ${thinking} of ${replies.length} (${share}), under ${least}. ${advice.en}`,
      zh: `${replies.length} 条回复中有 ${thinking} 条带思考（${share}），低于 ${least}。${advice.zh}`,
    };
    return { metrics, findings: [{ message, ...at(first) }] };
  },
});
