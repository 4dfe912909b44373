// The headings of the statistics, in the terminal and on the page.
import type { Wording } from "../base/languages.js";

export const HEADINGS = {
  model: { en: "Model", zh: "模型" },
  source: { en: "Source", zh: "来源" },
  folder: { en: "Folder", zh: "文件夹" },
  cwd: { en: "Working folder", zh: "工作目录" },
  outcome: { en: "Outcome", zh: "结果" },
  task: { en: "Task", zh: "任务" },
  version: { en: "Version", zh: "版本" },
  type: { en: "Type", zh: "类型" },
  records: { en: "Records", zh: "记录数" },
  sessions: { en: "Sessions", zh: "会话数" },
  turns: { en: "Turns", zh: "轮数" },
  replies: { en: "Replies", zh: "回复数" },
  calls: { en: "Calls", zh: "调用数" },
  failed: { en: "Failed", zh: "失败" },
  tool: { en: "Tool", zh: "工具" },
  refused: { en: "Refused", zh: "被拒绝" },
  cancelled: { en: "Cancelled", zh: "已取消" },
  rate: { en: "Rate", zh: "比率" },
  share: { en: "Share", zh: "占比" },
  tokensIn: { en: "Tokens in", zh: "输入 token" },
  tokensOut: { en: "Tokens out", zh: "输出 token" },
  cost: { en: "Cost", zh: "费用" },
  stated: { en: "Stated", zh: "日志所记" },
  counted: { en: "Counted", zh: "实际合计" },
  count: { en: "Count", zh: "计数项" },
  why: { en: "Why", zh: "原因" },
  runs: { en: "Runs", zh: "轨迹数" },
  resolved: { en: "Resolved", zh: "已解决" },
  toolCalls: { en: "Tool calls", zh: "工具调用" },
  errorRate: { en: "Error rate", zh: "错误率" },
  resolveRate: { en: "Resolve rate", zh: "解决率" },
} as const satisfies Record<string, Wording>;

export const UNKNOWN_NAME: Wording = { en: "(unknown)", zh: "（未知）" };
export const ALL_MODELS: Wording = { en: "(all)", zh: "（全部）" };
