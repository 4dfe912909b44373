// The lists beside the copies: why each run was returned, and which runs of a store were accepted.
import { type QcReport, withStatus } from "../../../analysis/qc/result.js";
import type { Wording } from "../../../base/languages.js";
import { csvRow } from "../../../reports/csv.js";
import type { CheckLabels } from "../../../reports/qc-labels.js";
import { describeOutcome, describeSource, findingLines } from "../../../reports/qc-words.js";
import { DeliveryPaths } from "../html-paths.js";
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

/** The list goes to the supplier, and so names files as they lay in the delivery. */
function* rowsOf(side: Side, runs: readonly Placed[], report: QcReport, labels: CheckLabels): Iterable<string> {
  const { language } = labels;
  const paths = new DeliveryPaths(report, language);
  const headings = side === "returned" ? [...RUN_HEADINGS, ...REASON_HEADINGS] : RUN_HEADINGS;
  yield csvRow(
    headings.map((heading) => heading[language]),
    true,
  );
  for (const { result, file = "" } of runs) {
    const delivered = [paths.shorten(result.input), paths.whichOf({ ...result, session: null })]
      .filter(Boolean)
      .join(" ");
    const run = [file, delivered, result.session ?? "", describeSource(result, language)];
    if (side === "accepted") yield csvRow(run);
    for (const check of withStatus(result.checks, "fail")) {
      const findings = paths.shorten(findingLines(check, language).join("\n"));
      yield csvRow([...run, labels.faultOf(check.id), describeOutcome(check, language), findings, check.id]);
    }
  }
}

/** A returned run has a row for each check that it failed. Accepted runs are listed only where their files do not tell them. */
export function listOf(
  side: Side,
  runs: readonly Placed[],
  report: QcReport,
  labels: CheckLabels,
): Content | undefined {
  const isNeeded =
    side === "returned" || runs.some(({ file, result }) => file === undefined || result.loc.table !== undefined);
  return isNeeded ? () => rowsOf(side, runs, report, labels) : undefined;
}
