import { counted } from "../../../base/words.js";
import { defineCheck } from "../check.js";
import { count } from "../options.js";

export const toolDiversity = defineCheck({
  id: "tool-diversity",
  group: "tools",
  severity: "warning",
  title: { en: "Tool diversity", zh: "工具多样性" },
  fault: { en: "Too few distinct tools", zh: "工具种类过少" },
  about: {
    en: "Fewer than `minTools` distinct tools are called, counting those of subagents.",
    zh: "调用的不同工具（含子智能体）少于 `minTools` 种。",
  },
  options: { minTools: count({ en: "Fewest distinct tools", zh: "最少工具种类" }, 1, 2, 3) },
  judge({ main, threads }, { minTools }) {
    const { size } = new Set(threads.flatMap(({ calls }) => calls.flatMap(({ part }) => part.toolName ?? [])));
    const message = {
      en: `The run uses ${counted(size, "distinct tool")}, and needs at least ${minTools}.`,
      zh: `共使用 ${size} 种工具，至少需要 ${minTools} 种。`,
    };
    return {
      metrics: { measured: size, min: minTools, unit: "tools" },
      findings: size < minTools ? [{ message, loc: main.trajectory.loc }] : [],
    };
  },
});
