// What the rules count their coverage in. The Chinese follows a number, so it starts with its measure word.
import type { Wording } from "../../base/languages.js";

export const UNITS = {
  calls: { en: "tool calls", zh: "次工具调用" },
  results: { en: "tool results", zh: "个工具结果" },
  guardedCalls: { en: "calls with declared preconditions", zh: "次声明了前置条件的调用" },
  sessions: { en: "sessions", zh: "个会话" },
} as const satisfies Record<string, Wording>;
