// The quality gate's page, which goes to those who delivered the batch, as a file or on paper.
import type { CheckInfo } from "../../analysis/qc/check.js";
import type { QcReport } from "../../analysis/qc/result.js";
import type { Language } from "../../base/languages.js";
import type { Content } from "../../base/markup.js";
import { htmlChunks } from "../../reports/html-page.js";
import { criteriaOf } from "../../reports/qc-criteria.js";
import { checkLabels } from "../../reports/qc-labels.js";
import { batchChecks, clusters, criteria, skippedFiles } from "./html-batch.js";
import { overview, REPORT_TITLE } from "./html-overview.js";
import { type QcPage, sectionHeading } from "./html-parts.js";
import { DeliveryPaths } from "./html-paths.js";
import { acceptedRuns, returnedRuns } from "./html-runs.js";
import { qcStyles } from "./html-styles.js";

const SECTIONS = [returnedRuns, batchChecks, clusters, acceptedRuns, skippedFiles, criteria];

function* body(page: QcPage): Iterable<Content> {
  const sections = SECTIONS.map((sectionOf) => sectionOf(page)).filter(({ count }) => count > 0);
  yield overview(sections, page);
  for (const section of sections) {
    yield sectionHeading(section, page);
    yield* section.body;
  }
}

export function qcHtml(report: QcReport, catalogue: readonly CheckInfo[], language: Language): Iterable<string> {
  const page = {
    ...checkLabels(catalogue, language),
    report,
    criteria: criteriaOf(report.config, catalogue, language),
    ofBatch: catalogue.filter(({ group }) => group === "batch").map(({ id }) => id),
    paths: new DeliveryPaths(report, language),
  };
  const title = [report.name, REPORT_TITLE[language]].filter(Boolean).join(" · ");
  return htmlChunks({ title, language: { en: "en", zh: "zh-Hans" }[language], styles: qcStyles(title) }, body(page));
}
