// The cells and tables of the terminal's statistics.
import type { Wording } from "../../base/languages.js";
import { grouped } from "../../base/words.js";
import { columns, escapeControls, type Paint } from "../../reports/terminal.js";
import { say } from "../shared/language.js";

/** The JSON has all rows. */
export const SHOWN_ROWS = 20;

const HEADINGS = {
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
} as const satisfies Record<string, Wording>;

export const headings = (...names: readonly (keyof typeof HEADINGS)[]): string[] =>
  names.map((name) => say(HEADINGS[name]));

export const named = (name: string | null): string =>
  name === null ? say({ en: "(unknown)", zh: "（未知）" }) : escapeControls(name);

/** The first `textColumns` hold names, and the rest numbers, up to a column headed "Why". */
export function section(
  paint: Paint,
  heading: readonly string[],
  rows: readonly string[][],
  textColumns: number,
  limit = Infinity,
): string[] {
  if (rows.length === 0) return [];
  const numeric = [...heading.keys()].slice(textColumns).filter((index) => heading[index] !== say(HEADINGS.why));
  const more =
    rows.length > limit
      ? [
          paint(
            "dim",
            say({
              en: `and ${grouped(rows.length - limit)} more; --json has them all`,
              zh: `另有 ${grouped(rows.length - limit)} 项；--json 中有全部内容`,
            }),
          ),
        ]
      : [];
  return ["", ...columns([heading.map((word) => paint("bold", word)), ...rows.slice(0, limit)], numeric), ...more];
}
