// The lists beside the copies: why each run was returned, and which runs of a store were accepted.
import { type QcReport, withStatus } from "../../../analysis/qc/result.js";
import type { Wording } from "../../../base/languages.js";
import { csvRow } from "../../../reports/csv.js";
import { placeInWords } from "../../../reports/place.js";
import type { CheckLabels } from "../../../reports/qc-labels.js";
import { describeOutcome, describeSource, findingLines } from "../../../reports/qc-words.js";
import type { Content, Placed } from "./judged-files.js";
import type { Side } from "./options.js";

export const LIST_NAMES: Readonly<Record<Side, string>> = { accepted: "accepted.csv", returned: "reasons.csv" };

const RUN_HEADINGS: readonly Wording[] = [
  { en: "File", zh: "文件" },
  { en: "Delivered as", zh: "交付位置" },
  { en: "Session", zh: "会话" },
  { en: "Source", zh: "来源" },
];

const REASON_HEADINGS: readonly Wording[] = [
  { en: "Fault", zh: "退回原因" },
  { en: "Measured", zh: "实测值" },
  { en: "Findings", zh: "问题明细" },
  { en: "Check", zh: "检查项" },
];

function headingRow(headings: readonly Wording[], { language }: CheckLabels): string {
  const cells = headings.map((heading) => heading[language]);
  return csvRow(cells, true);
}

function runCells({ result, file = "" }: Placed, { language }: CheckLabels): string[] {
  return [file, placeInWords(result.loc), result.session ?? "", describeSource(result, language)];
}

function* acceptedList(runs: readonly Placed[], labels: CheckLabels): Iterable<string> {
  yield headingRow(RUN_HEADINGS, labels);
  for (const run of runs) yield csvRow(runCells(run, labels));
}

/** A row for each check that a run failed. */
function* reasonsList(runs: readonly Placed[], labels: CheckLabels): Iterable<string> {
  const { language } = labels;
  yield headingRow([...RUN_HEADINGS, ...REASON_HEADINGS], labels);
  for (const run of runs) {
    for (const check of withStatus(run.result.checks, "fail")) {
      const findings = findingLines(check, language).join("\n");
      yield csvRow([
        ...runCells(run, labels),
        labels.faultOf(check.id),
        describeOutcome(check, language),
        findings,
        check.id,
      ]);
    }
  }
}

/** Accepted runs need a list only where the names of the files do not tell them. */
export function listOf(
  side: Side,
  runs: readonly Placed[],
  report: QcReport,
  labels: CheckLabels,
): Content | undefined {
  if (side === "returned") return () => reasonsList(runs, labels);
  const isNeeded = runs.some(({ file, result }) => file === undefined || result.loc.table !== undefined);
  return isNeeded ? () => acceptedList(runs, labels) : undefined;
}
