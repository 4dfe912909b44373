import { at, defineCheck, faults } from "../check.js";
import { isAmong, modelsUsed, NO_MODEL } from "../models-used.js";
import { tags } from "../options.js";

export const modelAllowlist = defineCheck({
  id: "model-allowlist",
  group: "model",
  severity: "fatal",
  title: { en: "Model allowlist", zh: "模型白名单" },
  fault: { en: "Model not allowed", zh: "模型不在白名单内" },
  about: {
    en: "A model of the main trajectory matches no pattern in `models`, with or without its provider and date. `*` stands for any text, and case is ignored. Skips while the list is empty.",
    zh: "主轨迹的模型名称不论是否带提供商和日期，都不匹配 `models` 中的任何一项。`*` 表示任意文本，不区分大小写。列表为空时跳过。",
  },
  options: { models: tags({ en: "Allowed models", zh: "允许的模型" }) },
  judge(subject, { models }) {
    if (models.length === 0) return { skip: { en: "No allowed models are listed.", zh: "未设置允许的模型。" } };
    const used = [...modelsUsed(subject)];
    if (used.length === 0) return NO_MODEL;
    return faults(
      used
        .filter(([name]) => !isAmong(name, models))
        .map(([name, reply]) => ({
          message: {
            en: `${name} is not among the allowed models: ${models.join(", ")}.`,
            zh: `${name} 不在允许的模型之列：${models.join("、")}。`,
          },
          ...at(reply),
        })),
    );
  },
});
