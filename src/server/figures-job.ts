// What a session adds to a job's statistics, and to a comparison.
import type { Entry } from "../analysis/compare/tasks.js";
import { createLinter, type Linter } from "../analysis/lint/linter.js";
import { type Totals, totalsOf } from "../analysis/stats/totals.js";
import { entryOf } from "../commands/compare/job.js";
import type { Job } from "../engine/job.js";
import { isEmpty } from "../inspect/read-task.js";
import type { Reading } from "../inspect/reading.js";
import { lintSettingsOf, type Settings } from "./run-setup.js";

export interface SessionFigures {
  readonly totals: Totals;
  readonly entry: Entry & { readonly place?: number };
  readonly isEmpty: boolean;
}

export function figuresOf(reading: Reading, linted: ReturnType<Linter>, place?: number): SessionFigures {
  const entry = { ...entryOf(reading.inspection, linted), place };
  return { totals: totalsOf(reading), entry, isEmpty: !reading.model && isEmpty(reading) };
}

/** Reads the input as `stats` and `compare` do, which is not as a delivery. */
export const job: Job<Settings, SessionFigures> = {
  name: "figures",
  prepare(settings, plugins) {
    const linter = createLinter(lintSettingsOf(settings), plugins);
    return (reading, _, place) => figuresOf(reading, linter(reading), place);
  },
};
