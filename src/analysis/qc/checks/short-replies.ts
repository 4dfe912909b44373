import { brokeOff } from "../../../model/messages.js";
import { closingText, exchangesOf } from "../../../model/run/exchanges.js";
import { at, defineCheck } from "../check.js";
import { percentages } from "../figures.js";
import { count, ratio } from "../options.js";
import { textWidth } from "../text-width.js";

export const shortReplies = defineCheck({
  id: "short-replies",
  group: "content",
  severity: "warning",
  title: { en: "Short replies", zh: "敷衍短回复" },
  fault: { en: "Closing replies too short", zh: "收尾回复过短" },
  about: {
    en: "Too many turns close with a very short text. A CJK character counts double. A turn that was cut off, or that ends at a call, is left out.",
    zh: "以极短文本收尾的轮次过多。中日韩字符按两个字符计。被中断或以工具调用结束的轮次不计入。",
  },
  options: {
    maxRatio: ratio({ en: "Greatest share of short closings", zh: "短回复最高占比" }, 0.8, 0.5, 0.2),
    minChars: count({ en: "Least length of a closing", zh: "收尾回复最少字符数" }, 5, 15, 40),
  },
  judge({ main }, { maxRatio, minChars }) {
    const finishing = new Set(main.calls.filter(({ tool }) => tool.finishes).map(({ message }) => message));
    const closings = exchangesOf(main).flatMap(({ lastReply: reply }) => {
      if (!reply || brokeOff(reply) || finishing.has(reply)) return [];
      const text = closingText(reply);
      return text === "" ? [] : [{ reply, text }];
    });
    if (closings.length === 0) return { skip: { en: "No turn closes with text.", zh: "没有以文本收尾的轮次。" } };
    const short = closings.filter(({ text }) => text.length < 2 * minChars && textWidth(text) < minChars);
    const measured = short.length / closings.length;
    const [share, most] = percentages(measured, maxRatio);
    const message = {
      en: `This turn closes with under ${minChars} characters. ${share} of the turns do, and at most ${most} may.`,
      zh: `本轮的收尾回复不足 ${minChars} 个字符。这样的轮次占 ${share}，上限为 ${most}。`,
    };
    return {
      metrics: { measured, max: maxRatio, unit: "ratio", turns: closings.length },
      findings: measured > maxRatio ? short.map(({ reply, text }) => ({ message, ...at(reply), quote: text })) : [],
    };
  },
});
