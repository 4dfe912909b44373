import { at, defineCheck } from "../check.js";
import { choice } from "../options.js";

const LEVELS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

const RANKS = new Map<string | undefined, number>([
  ...LEVELS.map((level, rank) => [level, rank] as const),
  ["off", 0],
  ["disabled", 0],
]);

export const reasoningEffort = defineCheck({
  id: "reasoning-effort",
  group: "model",
  severity: "warning",
  title: { en: "Reasoning effort", zh: "思考强度" },
  fault: { en: "Reasoning effort too low", zh: "思考强度过低" },
  about: {
    en: "A reply of the main trajectory was asked for with an effort below `minimum`. Skips where no level is recorded; a setting such as `adaptive` is no level.",
    zh: "主轨迹中有回复的思考强度低于 `minimum`。未记录强度等级时跳过；`adaptive` 之类的设置不算等级。",
  },
  options: { minimum: choice({ en: "Lowest effort", zh: "最低思考强度" }, LEVELS, "none", "medium", "high") },
  judge({ main }, { minimum }) {
    const ranked = main.replies.flatMap((reply) => {
      const rank = RANKS.get(reply.effort?.toLowerCase());
      return rank === undefined ? [] : [{ reply, rank }];
    });
    const lowest = LEVELS[ranked.reduce((least, { rank }) => Math.min(least, rank), Number.POSITIVE_INFINITY)];
    if (!lowest)
      return { skip: { en: "No level of effort is recorded.", zh: "未记录思考强度等级。" }, unchecked: true };
    const findings = ranked
      .filter(({ rank }, index) => rank < LEVELS.indexOf(minimum) && rank !== ranked[index - 1]?.rank)
      .map(({ reply, rank }) => ({
        message: {
          en: `From this reply on, the effort is ${LEVELS[rank]}; it must be at least ${minimum}.`,
          zh: `从这条回复起思考强度为 ${LEVELS[rank]}，要求至少为 ${minimum}。`,
        },
        ...at(reply),
      }));
    return { metrics: { measured: lowest, min: minimum }, findings };
  },
});
