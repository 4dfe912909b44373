import { counted } from "../../../base/words.js";
import { at, defineCheck, type Finding } from "../check.js";
import { count } from "../options.js";

export const toolCount = defineCheck({
  id: "tool-count",
  group: "tools",
  severity: "warning",
  title: { en: "Number of calls", zh: "工具调用次数" },
  fault: { en: "Too few or too many calls", zh: "工具调用次数不在范围内" },
  about: {
    en: "The number of calls, with those of subagents, is under `minCalls` or over `maxCalls`.",
    zh: "调用次数（含子智能体）少于 `minCalls` 或多于 `maxCalls`。",
  },
  options: {
    minCalls: count({ en: "Fewest calls", zh: "最少调用次数" }, 0, 1, 5),
    maxCalls: count({ en: "Most calls", zh: "最多调用次数" }, 2000, 500, 300),
  },
  judge({ main, threads }, { minCalls, maxCalls }) {
    const calls = threads.flatMap((thread) => thread.calls);
    const [en, zh] = [`The run makes ${counted(calls.length, "tool call")}`, `共调用工具 ${calls.length} 次`];
    const findings: Finding[] = [];
    if (calls.length < minCalls)
      findings.push({
        message: { en: `${en}, and needs at least ${minCalls}.`, zh: `${zh}，至少需要 ${minCalls} 次。` },
        loc: main.trajectory.loc,
      });
    const excess = calls[maxCalls];
    if (excess)
      findings.push({
        message: { en: `${en}, and may make at most ${maxCalls}.`, zh: `${zh}，最多允许 ${maxCalls} 次。` },
        ...at(excess.message, excess.part),
      });
    return { metrics: { measured: calls.length, min: minCalls, max: maxCalls, unit: "calls" }, findings };
  },
});
