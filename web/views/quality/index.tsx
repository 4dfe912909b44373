import "./quality.css";
import type { JSX } from "preact";
import type { QcReport } from "../../../src/analysis/qc/result.js";
import { checkLabels } from "../../../src/reports/qc-labels.js";
import { useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { Batch } from "./batch.js";
import { ReportButtons } from "./downloads.js";
import { Notices } from "./notices.js";
import { Summary } from "./summary.js";
import { Table } from "./table.js";

export function QualityView(view: ViewProps): JSX.Element {
  const { catalogue, job, rerun } = view;
  const { data: report, error } = useFetched<QcReport>(`jobs/${job.id}/quality`, job.run);
  if (!report) return <LoadingOrError error={error} />;
  const { batch, results } = report;
  const labels = checkLabels(catalogue.checks, currentLanguage());
  return (
    <div class="quality stack">
      <div class="row">
        <span class="qc-advice muted">
          {t({
            en: "The report for the supplier holds the criteria, and the reasons for each returned run.",
            zh: "给供应商的报告包含质检标准，以及每条退回轨迹的原因和位置。",
          })}
        </span>
        <ReportButtons job={job} />
      </div>
      <Notices report={report} labels={labels} rerun={rerun} />
      <Summary batch={batch} labels={labels} sources={catalogue.sources} />
      <Batch view={view} report={report} labels={labels} />
      <Table view={view} results={results} labels={labels} />
      {!job.showsContent && (
        <p class="muted">
          {t({
            en: "The input's own text is hidden. Start the server with --show-content to see it in findings.",
            zh: "输入的原文已隐藏。用 --show-content 启动服务，才能在问题明细中看到原文。",
          })}
        </p>
      )}
    </div>
  );
}
