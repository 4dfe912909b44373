import { counted } from "../../../base/words.js";
import { unpromptedReply } from "../../../model/run/opening.js";
import { at, defineCheck, type Finding, type Metrics } from "../check.js";
import { count } from "../options.js";

const NO_PROMPT = {
  en: "The opening prompt is missing: this reply answers nothing in the log. Export the session again from its start.",
  zh: "缺少开场提问：日志中找不到这条回复所回答的内容。请从会话开头重新导出。",
};

export const minTurns = defineCheck({
  id: "min-turns",
  group: "interaction",
  severity: "fatal",
  title: { en: "Minimum turns and replies", zh: "最少轮数与回复数" },
  fault: { en: "Too few prompts or replies", zh: "提问或回复过少" },
  about: {
    en: "There are too few human turns or too few replies, or the opening prompt is lost. The opening task is a turn, and injected text is none. A fork, a subagent, and a session that is resumed or goes on from a summary need no prompt of their own. Where the source records no prompts, only replies are judged. Skips where only tool calls are.",
    zh: "用户轮数或模型回复数过少，或开场提问丢失。开场任务算一轮，程序注入的文本不算。分叉、子智能体、恢复的会话和从摘要继续的会话无需自带提问。来源不记录提问时只检查回复数，只记录了工具调用时跳过。",
  },
  options: {
    minTurns: count({ en: "Fewest human turns", zh: "最少用户轮数" }, 1, 1, 3),
    minReplies: count({ en: "Fewest replies", zh: "最少回复数" }, 1, 3, 8),
  },
  judge({ main, model }, { minTurns, minReplies }) {
    const { prompts, replies, trajectory, capabilities } = main;
    // Replies are then only inferred from their calls.
    if (capabilities.callsOnly && !replies.some((reply) => reply.model ?? reply.usage))
      return { skip: { en: "Only tool calls are recorded.", zh: "只记录了工具调用。" }, unchecked: true };
    const turns = prompts.length;
    const findings: Finding[] = [];
    const { loc } = trajectory;
    const unprompted = minTurns > 0 ? unpromptedReply(main, model) : undefined;
    if (unprompted) findings.push({ message: NO_PROMPT, ...at(unprompted) });
    const fewTurns = turns < minTurns && (turns > 0 || unprompted !== undefined);
    if (fewTurns && turns > 0) {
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
