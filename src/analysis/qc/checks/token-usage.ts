import type { Wording } from "../../../base/languages.js";
import { at, defineCheck } from "../check.js";

const NO_USAGE: Wording = { en: "A reply has no token usage.", zh: "回复缺少 token 用量。" };

export const tokenUsage = defineCheck({
  id: "token-usage",
  group: "structure",
  severity: "warning",
  title: { en: "Token usage", zh: "Token 用量" },
  fault: { en: "Token usage missing", zh: "缺少 token 用量" },
  about: {
    en: "A reply has no token counts, or only zeros. Replies copied from another session are exempt. Skips where the source keeps no usage per reply.",
    zh: "回复缺少 token 用量，或用量全为零。从其他会话复制来的回复除外。来源不按回复记录用量时跳过。",
  },
  options: {},
  judge({ threads, model }) {
    if (!model.capabilities.usagePerReply)
      return {
        skip: { en: "The source keeps no usage per reply.", zh: "该来源不按回复记录 token 用量。" },
        unchecked: true,
      };
    const replies = threads.flatMap((thread) => thread.replies.filter(({ inherited }) => !inherited));
    const findings = replies
      .filter(({ usage }) => !usage?.inputTokens && !usage?.outputTokens)
      .map((reply) => ({ message: NO_USAGE, ...at(reply) }));
    return { metrics: { measured: findings.length, max: 0, replies: replies.length }, findings };
  },
});
