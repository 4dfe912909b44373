// The outcomes in the terminal.

import type { Resolved } from "../../analysis/stats/outcomes.js";
import type { Stats } from "../../analysis/stats/report.js";
import { counted, grouped } from "../../base/words.js";
import { amount, INTERVAL_METHODS, PASS_HEADINGS, passRows, percent } from "../../reports/stats-words.js";
import { columns, type Paint } from "../../reports/terminal.js";
import { say } from "../shared/language.js";
import { headings, section } from "./table.js";

export function outcomeLines(paint: Paint, { outcomes }: Stats): string[] {
  if (!outcomes) return [];
  const { runs, resolved, tasks, unknown, rate, interval, method, rateOfAll, meanReward } = outcomes;
  const rows = [
    [
      say({ en: "Resolved", zh: "解决率" }),
      say({
        en: `${paint("bold", percent(rate))}, ${grouped(resolved)} of ${counted(runs, "run")}${tasks > 0 ? ` on ${counted(tasks, "task")}` : ""}`,
        zh: `${paint("bold", percent(rate))}，${grouped(runs)} 条轨迹中 ${grouped(resolved)} 条已解决${tasks > 0 ? `，共 ${grouped(tasks)} 个任务` : ""}`,
      }),
    ],
    [
      say({ en: "95% interval", zh: "95% 置信区间" }),
      say({
        en: `${interval.map(percent).join(" to ")} (${INTERVAL_METHODS[method].en})`,
        zh: `${interval.map(percent).join(" 至 ")}（${INTERVAL_METHODS[method].zh}）`,
      }),
    ],
    ...(unknown > 0
      ? [
          [
            say({ en: "No outcome", zh: "结果未知" }),
            say({
              en: `${counted(unknown, "more run")}. Counted as failed, the rate would be ${percent(rateOfAll)}`,
              zh: `另有 ${grouped(unknown)} 条轨迹。若都算作失败，解决率为 ${percent(rateOfAll)}`,
            }),
          ],
        ]
      : []),
    ...(meanReward === null || meanReward === rate
      ? []
      : [[say({ en: "Mean reward", zh: "平均奖励值" }), meanReward.toFixed(4)]]),
  ];
  return ["", ...columns(rows), ...section(paint, PASS_HEADINGS, passRows(outcomes), 1)];
}

/** The columns of `--by`, where any run has an outcome. */
export function resolvedColumns({ outcomes }: Stats): { heading: string[]; cells(row: Partial<Resolved>): string[] } {
  if (!outcomes) return { heading: [], cells: () => [] };
  return {
    heading: headings("runs", "resolved", "rate"),
    cells: ({ runs = 0, resolved = 0 }) => [amount(runs), amount(resolved), percent(runs > 0 ? resolved / runs : null)],
  };
}
