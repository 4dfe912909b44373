// The quality gate's reports, by suffix. Each comes in chunks, since a large batch does not fit in one string.
import type { Language } from "../base/languages.js";
import type { CheckInfo } from "../qc/check.js";
import type { QcReport } from "../qc/result.js";
import { qcCsv } from "./qc-csv.js";
import { qcHtml } from "./qc-html.js";
import { qcJson } from "./qc-json.js";
import { qcJunit } from "./qc-junit.js";

type QcFormat = "json" | "csv" | "xml" | "html";

export const QC_FORMATS: Readonly<
  Record<QcFormat, (report: QcReport, catalogue: readonly CheckInfo[], language: Language) => Iterable<string>>
> = {
  json: (report, _, language) => qcJson(report, language),
  csv: qcCsv,
  xml: qcJunit,
  html: qcHtml,
};
