import { counted } from "../../../base/words.js";
import { defineCheck, type Finding, type Metrics } from "../check.js";
import { count } from "../options.js";

export const minTurns = defineCheck({
  id: "min-turns",
  group: "interaction",
  severity: "fatal",
  title: { en: "Minimum turns and replies", zh: "最少轮数与回复数" },
  fault: { en: "Too few turns or replies", zh: "轮数或回复数不足" },
  about: {
    en: "There are too few human turns or too few replies. The opening task is a turn, and injected text is none. Where no prompt is recorded, only replies are judged. Skips where only tool calls are.",
    zh: "用户轮数或模型回复数过少。开场任务算一轮，程序注入的文本不算。没有记录提问时只检查回复数，只记录了工具调用时跳过。",
  },
  options: {
    minTurns: count({ en: "Fewest human turns", zh: "最少用户轮数" }, 1, 1, 3),
    minReplies: count({ en: "Fewest replies", zh: "最少回复数" }, 1, 3, 8),
  },
  judge({ main: { prompts, replies, trajectory }, model: { capabilities } }, { minTurns, minReplies }) {
    // Replies are then only inferred from their calls.
    if (capabilities.callsOnly && !replies.some(({ model, usage }) => model ?? usage))
      return { skip: { en: "Only tool calls are recorded.", zh: "只记录了工具调用。" }, unchecked: true };
    const turns = prompts.length;
    const findings: Finding[] = [];
    const { loc } = trajectory;
    const fewTurns = turns > 0 && turns < minTurns;
    if (fewTurns) {
      const en = `The run has ${counted(turns, "human turn")}, and needs at least ${minTurns}.`;
      findings.push({ message: { en, zh: `用户只有 ${turns} 轮提问，至少需要 ${minTurns} 轮。` }, loc });
    }
    if (replies.length < minReplies) {
      const en = `The run has ${counted(replies.length, "reply", "replies")}, and needs at least ${minReplies}.`;
      findings.push({ message: { en, zh: `模型只有 ${replies.length} 条回复，至少需要 ${minReplies} 条。` }, loc });
    }
    const bounded: Metrics = fewTurns
      ? { measured: turns, min: minTurns, unit: "turns" }
      : { measured: replies.length, min: minReplies, unit: "replies" };
    return { metrics: { ...bounded, turns: turns || undefined, replies: replies.length }, findings };
  },
});
