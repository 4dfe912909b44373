// The quality gate's reports, by suffix. Each comes in chunks, since a large batch does not fit in one string.
import type { CheckInfo } from "../../analysis/qc/check.js";
import type { QcReport } from "../../analysis/qc/result.js";
import type { Language } from "../../base/languages.js";
import { qcCsv } from "./csv.js";
import { qcHtml } from "./html.js";
import { qcJson } from "./json.js";
import { qcJunit } from "./junit.js";

type QcFormat = "json" | "csv" | "xml" | "html";

export const QC_FORMATS: Readonly<
  Record<QcFormat, (report: QcReport, catalogue: readonly CheckInfo[], language: Language) => Iterable<string>>
> = {
  json: (report, _, language) => qcJson(report, language),
  csv: qcCsv,
  xml: qcJunit,
  html: qcHtml,
};
