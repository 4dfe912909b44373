import { textOf } from "../../../model/messages.js";
import type { Message } from "../../../model/metamodel.js";
import { at, defineCheck } from "../check.js";
import { percentages } from "../figures.js";
import { choice, ratio } from "../options.js";
import { proseOf } from "../prose.js";
import { textWidth } from "../text-width.js";

const SCRIPTS = {
  zh: { en: "Chinese", zh: "中文", others: /\P{sc=Han}{1,65536}/gu },
  en: { en: "Latin", zh: "拉丁", others: /\P{sc=Latin}{1,65536}/gu },
  ja: { en: "Japanese", zh: "日文", others: /[^\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]{1,65536}/gu },
  ko: { en: "Korean", zh: "韩文", others: /\P{sc=Hangul}{1,65536}/gu },
  ru: { en: "Cyrillic", zh: "西里尔", others: /\P{sc=Cyrillic}{1,65536}/gu },
} as const;

const NAMES = {
  zh: { en: "Chinese", zh: "中文" },
  en: { en: "English", zh: "英文" },
  ja: { en: "Japanese", zh: "日文" },
  ko: { en: "Korean", zh: "韩文" },
  ru: { en: "Russian", zh: "俄文" },
};

export const languageRatio = defineCheck({
  id: "language-ratio",
  group: "content",
  severity: "warning",
  offByDefault: true,
  title: { en: "Language ratio", zh: "语言比例" },
  fault: { en: "Too little in the required language", zh: "目标语言占比过低" },
  about: {
    en: "Too few letters of the prompts and replies are in the script of `language`. Code, paths, reasoning and tool output are left out, and a CJK character counts double. Languages that share a script are not told apart.",
    zh: "提问和回复中，`language` 所用文字的占比过低。代码、路径、思考和工具输出不计入，中日韩字符按两个字符计。不区分使用同一种文字的语言。",
  },
  options: {
    language: { ...choice({ en: "Language", zh: "目标语言" }, ["zh", "en", "ja", "ko", "ru"], "zh"), names: NAMES },
    minRatio: ratio({ en: "Least share of the prose", zh: "最低占比" }, 0.5),
  },
  judge({ threads }, { language, minRatio }) {
    const script = SCRIPTS[language];
    let total = 0;
    let foreign = 0;
    let worst: { message: Message; foreign: number } | undefined;
    for (const message of threads.flatMap(({ messages }) => messages)) {
      if (message.author !== "human" && message.author !== "model") continue;
      const letters = proseOf(textOf(message)).replace(/\P{L}{1,65536}/gu, "");
      const width = textWidth(letters);
      const outside = width - textWidth(letters.replace(script.others, ""));
      total += width;
      foreign += outside;
      if (outside > (worst?.foreign ?? 0)) worst = { message, foreign: outside };
    }
    if (total === 0) return { skip: { en: "There is no prose.", zh: "没有可统计的正文。" } };
    const measured = (total - foreign) / total;
    const metrics = { measured, min: minRatio, unit: "ratio" } as const;
    if (!worst || measured >= minRatio) return { metrics, findings: [] };
    const [share, least] = percentages(measured, minRatio);
    const message = {
      en: `${share} of the prose is in ${script.en} script, under ${least}. This message has the most in other scripts.`,
      zh: `正文中${script.zh}字符占 ${share}，低于 ${least}。这条消息里的其他文字最多。`,
    };
    return { metrics, findings: [{ message, ...at(worst.message), quote: textOf(worst.message) }] };
  },
});
