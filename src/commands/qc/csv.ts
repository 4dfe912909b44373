// A row for each session and a column for each check: a row for each check would outgrow a sheet at 42,000 sessions.

import type { CheckInfo } from "../../analysis/qc/check.js";
import { type CheckResult, type QcReport, withStatus } from "../../analysis/qc/result.js";
import type { Language, Wording } from "../../base/languages.js";
import { reasonIn } from "../../input/skips.js";
import { csvRow } from "../../reports/csv.js";
import {
  describeOutcome,
  describeSource,
  findingLines,
  QC_WORDS,
  STATUS_WORDS,
  titlesOf,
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
];

export function* qcCsv(
  { results, batch, skipped }: QcReport,
  catalogue: readonly CheckInfo[],
  language: Language,
): Iterable<string> {
  const titleOf = titlesOf(catalogue, language);
  const ids = [...(results[0]?.checks ?? []), ...batch.checks].map(({ id }) => id);
  const outcomeCells = (checks: readonly CheckResult[]): string[] => {
    const [failed, warned] = [withStatus(checks, "fail"), withStatus(checks, "warn")];
    const findings = [...failed, ...warned].flatMap((check) =>
      findingLines(check, language).map((line) => `[${titleOf(check.id)}] ${line}`),
    );
    const outcomes = new Map(
      checks.map((check) => [check.id, `${STATUS_WORDS[check.status][language]}: ${describeOutcome(check, language)}`]),
    );
    return [
      STATUS_WORDS[failed.length > 0 ? "fail" : "pass"][language],
      ...[failed, warned].map((some) => some.map(({ id }) => titleOf(id)).join(", ")),
      findings.join("\n"),
      ...ids.map((id) => outcomes.get(id) ?? ""),
    ];
  };
  yield csvRow([...HEADINGS.map((heading) => heading[language]), ...ids.map((id) => `${titleOf(id)} (${id})`)], true);
  for (const result of results) {
    const { input, session, models, checks } = result;
    yield csvRow([input, session ?? "", describeSource(result, language), models.join(", "), ...outcomeCells(checks)]);
  }
  // These have no result of their own, so that counting that column counts sessions.
  for (const skip of skipped) {
    const why = `[${QC_WORDS.notRead[language]}] ${reasonIn(skip, language)}`;
    yield csvRow([skip.input, "", "", "", "", "", "", why, ...ids.map(() => "")]);
  }
  if (batch.checks.length > 0)
    yield csvRow([QC_WORDS.batch[language], "", "", "", "", ...outcomeCells(batch.checks).slice(1)]);
}
