import { measure } from "../../analysis/compare/measured.js";
import type { Entry } from "../../analysis/compare/tasks.js";
import { createLinter, type Linter } from "../../analysis/lint/linter.js";
import type { LintSettings } from "../../analysis/lint/setup.js";
import type { Job } from "../../engine/job.js";
import type { Inspection } from "../../inspect/reading.js";
import type { Prices } from "../../prices/prices.js";

interface CompareSettings {
  readonly lint: LintSettings;
  readonly prices?: Prices;
}

export function entryOf(inspection: Inspection, linted: ReturnType<Linter>, prices?: Prices): Entry {
  const { input, benchmark, task, outcome, trial, counts } = inspection;
  const measured = "unlinted" in linted || !counts ? undefined : measure(linted, counts.replies, prices);
  return { input, benchmark, task, outcome, trial, measured };
}

export const job: Job<CompareSettings, Entry> = {
  name: "compare",
  prepare({ lint, prices }, plugins) {
    const linter = createLinter(lint, plugins);
    return (reading) => entryOf(reading.inspection, linter(reading), prices);
  },
};
