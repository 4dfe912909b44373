// The outcomes in the terminal.

import type { Resolved } from "../../analysis/stats/outcomes.js";
import type { Stats } from "../../analysis/stats/report.js";
import { amount, outcomeRows, PASS_HEADINGS, passRows, percent } from "../../reports/stats-words.js";
import { columns, type Paint } from "../../reports/terminal.js";
import { say } from "../shared/language.js";
import { headings, section } from "./table.js";

export function outcomeLines(paint: Paint, { outcomes }: Stats): string[] {
  if (!outcomes) return [];
  const rows = outcomeRows(outcomes, (rate) => paint("bold", rate)).map((row) => row.map(say));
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
