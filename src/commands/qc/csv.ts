// A row for each session and a column for each check: a row for each check would outgrow a sheet at 42,000 sessions.

import type { CheckInfo } from "../../analysis/qc/check.js";
import {
  type CheckResult,
  isSubset,
  type QcReport,
  type SessionResult,
  uncheckedIn,
  withStatus,
} from "../../analysis/qc/result.js";
import type { Language, Wording } from "../../base/languages.js";
import { reasonIn } from "../../input/skips.js";
import { csvRow } from "../../reports/csv.js";
import { type CheckLabels, checkLabels } from "../../reports/qc-labels.js";
import {
  describeOutcomeIn,
  describeSource,
  findingLines,
  labelled,
  listed,
  listedPhrases,
  QC_WORDS,
  STATUS_WORDS,
} from "../../reports/qc-words.js";

const HEADINGS: readonly Wording[] = [
  { en: "Input", zh: "输入" },
  { en: "Session", zh: "会话" },
  { en: "Source", zh: "来源" },
  { en: "Models", zh: "模型" },
  { en: "Result", zh: "结果" },
  { en: "Failed checks", zh: "未通过项" },
  { en: "Warnings", zh: "警告项" },
  { en: "Findings", zh: "问题明细" },
  QC_WORDS.unchecked,
];

/** The cells from "Failed checks" on. Without `result`, they are those of the whole batch. */
function outcomeCells(
  checks: readonly CheckResult[],
  ids: readonly string[],
  labels: CheckLabels,
  result?: SessionResult,
): string[] {
  const { language, labelOf } = labels;
  const [failed, warned] = [withStatus(checks, "fail"), withStatus(checks, "warn")];
  const labelsOf = (some: readonly CheckResult[]): string => listedPhrases(some.map(labelOf), language);
  const findings = [...failed, ...warned].flatMap((check) =>
    findingLines(check, language).map((line) => `[${labelOf(check)}] ${line}`),
  );
  const outcomes = new Map(
    checks.map((check) => {
      const status = check.unchecked
        ? QC_WORDS.unchecked[language].toLowerCase()
        : STATUS_WORDS[check.status][language];
      return [check.id, labelled(status, describeOutcomeIn(result, check, language), language)];
    }),
  );
  return [
    labelsOf(failed),
    labelsOf(warned),
    findings.join("\n"),
    labelsOf(uncheckedIn({ checks })),
    ...ids.map((id) => outcomes.get(id) ?? ""),
  ];
}

/** Given only some of a batch's results, it writes only their rows. */
export function* qcCsv(report: QcReport, catalogue: readonly CheckInfo[], language: Language): Iterable<string> {
  const { results, batch, skipped } = report;
  const labels = checkLabels(catalogue, language);
  const ids = [...new Set([...catalogue, ...batch.checks].map(({ id }) => id))];
  const checkHeadings = ids.map((id) => `${labels.titleOf(id)} (${id})`);
  yield csvRow([...HEADINGS.map((heading) => heading[language]), ...checkHeadings], true);
  for (const result of results) {
    const { input, session, models, passed, checks } = result;
    const verdict = STATUS_WORDS[passed ? "pass" : "fail"][language];
    const run = [input, session ?? "", describeSource(result, language), listed(models, language), verdict];
    yield csvRow([...run, ...outcomeCells(checks, ids, labels, result)]);
  }
  if (isSubset(report)) return;
  // These have no result of their own, so that counting that column counts sessions.
  for (const skip of skipped) {
    const why = `[${QC_WORDS.notRead[language]}] ${reasonIn(skip, language)}`;
    yield csvRow([skip.input, "", "", "", "", "", "", why, "", ...ids.map(() => "")]);
  }
  if (batch.checks.length > 0)
    yield csvRow([QC_WORDS.batch[language], "", "", "", "", ...outcomeCells(batch.checks, ids, labels)]);
}
