// The outcomes in the terminal.
import type { Resolved } from "../../analysis/stats/outcomes.js";
import type { Stats } from "../../analysis/stats/report.js";
import { counted, grouped } from "../../base/words.js";
import { amount, INTERVAL_METHODS, PASS_HEADINGS, passRows, percent } from "../../reports/stats-words.js";
import { columns, type Paint } from "../../reports/terminal.js";
import { section } from "./table.js";

export function outcomeLines(paint: Paint, { outcomes }: Stats): string[] {
  if (!outcomes) return [];
  const { runs, resolved, tasks, unknown, rate, interval, method, rateOfAll, meanReward } = outcomes;
  const onTasks = tasks > 0 ? ` on ${counted(tasks, "task")}` : "";
  const rows = [
    ["Resolved", `${paint("bold", percent(rate))}, ${grouped(resolved)} of ${counted(runs, "run")}${onTasks}`],
    ["95% interval", `${interval.map(percent).join(" to ")} (${INTERVAL_METHODS[method].en})`],
    ...(unknown > 0
      ? [["No outcome", `${counted(unknown, "more run")}. Counted as failed, the rate would be ${percent(rateOfAll)}`]]
      : []),
    ...(meanReward === null || meanReward === rate ? [] : [["Mean reward", meanReward.toFixed(4)]]),
  ];
  return ["", ...columns(rows), ...section(paint, PASS_HEADINGS, passRows(outcomes), 1)];
}

/** The columns of `--by`, where any run has an outcome. */
export function resolvedColumns({ outcomes }: Stats): { heading: string[]; cells(row: Partial<Resolved>): string[] } {
  if (!outcomes) return { heading: [], cells: () => [] };
  return {
    heading: ["Runs", "Resolved", "Rate"],
    cells: ({ runs = 0, resolved = 0 }) => [amount(runs), amount(resolved), percent(runs > 0 ? resolved / runs : null)],
  };
}
