// Turns a stream of judged sessions into the terminal's text, the report files and the exit code.

import type { Command } from "commander";
import { allPassed } from "../../analysis/qc/aggregation.js";
import { catalogueWith } from "../../analysis/qc/catalogue.js";
import type { CheckInfo } from "../../analysis/qc/check.js";
import type { QcSetup } from "../../analysis/qc/config.js";
import type { QcReport, SessionResult } from "../../analysis/qc/result.js";
import type { Language } from "../../base/languages.js";
import type { BatchName } from "../../input/batch-name.js";
import { checkLabels } from "../../reports/qc-labels.js";
import { skippedLines } from "../../reports/skips.js";
import { escapeControls } from "../../reports/terminal.js";
import { collect } from "../shared/command.js";
import { note, paint, print } from "../shared/console.js";
import { onSuccess } from "../shared/ending.js";
import { userLanguage } from "../shared/language.js";
import { openReports, outputs } from "../shared/output.js";
import { compacter } from "./compact.js";
import type { SeenFile } from "./seen-file.js";
import { type JudgedBatch, seenFileAt, settleBatch } from "./settle.js";
import type { Sorter } from "./sorting/sorter.js";
import { describeSorted } from "./sorting/text.js";
import { batchLines, NOTHING_FOUND, sessionLines } from "./text.js";

const QC_EXIT = { passed: 0, failed: 1, nothingFound: 2 } as const;

type ReportFile = (report: QcReport, catalogue: readonly CheckInfo[], language: Language) => Promise<void>;

interface QcOutputs {
  readonly language: Language;
  readonly quiet: boolean;
  readonly reports: readonly ReportFile[];
  readonly seen?: SeenFile;
}

export interface ReportFlags {
  readonly report?: string[];
  readonly quiet?: boolean;
  readonly seen?: string;
}

export const REPORT_FLAGS = ["report", "quiet", "seen"] as const;

export function writesReports(command: Command): Command {
  return command
    .option("--report <file>", "write a report as .json, .html, .csv or .xml (JUnit); may be repeated", collect)
    .option("--seen <file>", "catch runs and instructions that were accepted before, and add this batch's to the file")
    .option("--quiet", "print one line for each session, then the summary");
}

/** Comes before the work, so that a wrong name costs no run. */
export async function openOutputs(flags: ReportFlags, batch: BatchName): Promise<QcOutputs> {
  const { quiet = false, report = [] } = flags;
  const reports = report.length > 0 ? openReports(report, (await import("./formats.js")).QC_FORMATS) : [];
  const seen = await seenFileAt(flags.seen, batch, outputs);
  return { language: userLanguage(), quiet, reports, seen };
}

type Batch = Omit<JudgedBatch, "config" | "seen"> & Pick<QcReport, "name" | "roots"> & { readonly sorter?: Sorter };

/** Results stay in memory only for a report file, or to be sorted. Returns the exit code. */
export async function present(
  { name, roots, sessions, skipped, onSkip, sorter }: Batch,
  { config, pluginChecks }: QcSetup,
  { language, quiet, reports, seen }: QcOutputs,
): Promise<number> {
  const catalogue = catalogueWith(pluginChecks);
  // A closed pipe, as after `| head`, ends the run early, and what was not checked has not passed.
  process.exitCode = QC_EXIT.failed;
  const view = { ...checkLabels(catalogue, language), paint, quiet };
  const results: SessionResult[] = [];
  const compact = compacter();
  const batch = await settleBatch({ sessions, skipped, onSkip, config, seen }, ({ result }) => {
    if (reports.length > 0 || sorter) results.push(compact(result));
    return print(sessionLines(view, result));
  });
  const report = { name, roots, config, results, batch, skipped };
  for (const save of reports) await save(report, catalogue, language);
  if (batch.total === 0) {
    note([NOTHING_FOUND[language]]);
    return QC_EXIT.nothingFound;
  }
  if (seen) onSuccess(() => seen.save());
  const sorted = (await sorter?.sort(report, view)) ?? [];
  const copied = sorted.flatMap(describeSorted).map((line) => escapeControls(line[language]));
  await print(["", ...batchLines(view, batch, config.preset), ...skippedLines(skipped, language), ...copied]);
  return allPassed(batch) ? QC_EXIT.passed : QC_EXIT.failed;
}
