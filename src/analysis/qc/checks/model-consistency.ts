import { groupBy } from "../../../base/collections.js";
import { normalModelName } from "../../../model/model-name.js";
import { at, defineCheck } from "../check.js";
import { modelsUsed, NO_MODEL } from "../models-used.js";

export const modelConsistency = defineCheck({
  id: "model-consistency",
  group: "model",
  severity: "fatal",
  title: { en: "Model consistency", zh: "模型一致" },
  fault: { en: "More than one model", zh: "中途更换模型" },
  about: {
    en: "The main trajectory uses more than one model. Dates, provider prefixes and suffixes such as `[1m]` are ignored, and so are subagents.",
    zh: "主轨迹使用了不止一个模型。日期、提供商前缀和 `[1m]` 之类的后缀不算差异，子智能体不计入。",
  },
  options: {},
  judge(subject) {
    const byModel = groupBy(modelsUsed(subject), ([name]) => normalModelName(name));
    const [first, ...others] = [...byModel.values()].flatMap((spellings) => spellings.slice(0, 1));
    if (!first) return NO_MODEL;
    return {
      metrics: { measured: byModel.size, max: 1, unit: "models" },
      findings: others.map(([name, reply]) => ({
        message: {
          en: `The run began with ${first[0]}, and this reply is from ${name}.`,
          zh: `轨迹开始时使用 ${first[0]}，这条回复却来自 ${name}。`,
        },
        ...at(reply),
      })),
    };
  },
});
