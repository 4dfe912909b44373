import "./quality.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { QcReport } from "../../../src/analysis/qc/result.js";
import { titlesOf } from "../../../src/reports/qc-words.js";
import { downloadUrl, useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { ExportMenu } from "../export/index.js";
import { Batch } from "./batch.js";
import { usePrinting } from "./printing.js";
import { DEFAULT_SELECTION, rowsOf, type Selection, selected } from "./selection.js";
import { Summary } from "./summary.js";
import { Table } from "./table.js";

/** By run. It outlives the view, so that Back from a transcript finds the table as it was left. */
const selections = new Map<string, Selection>();

function Report(props: ViewProps & { readonly report: QcReport }): JSX.Element {
  const { catalogue, job, report } = props;
  const run = `${job.id} ${job.run}`;
  const [selection, setSelection] = useState(
    selections.get(run) ?? { ...DEFAULT_SELECTION, opened: report.results.length === 1 ? [0] : [] },
  );
  const select = (change: Partial<Selection>): void => {
    const next = { ...selection, ...change };
    selections.set(run, next);
    setSelection(next);
  };
  const { printing, printPage } = usePrinting();
  const language = currentLanguage();
  const titleOf = titlesOf(catalogue.checks, language);
  return (
    <div class="quality stack">
      <h1 class="qc-print-title">
        {t({ en: "Quality report", zh: "质检报告" })} · {job.name}
      </h1>
      <div class="row">
        <span class="grow" />
        <ExportMenu
          {...props}
          positions={selected(rowsOf(report.results), selection).map(({ index }) => index)}
          scope="filtered"
        />
        {["json", "csv"].map((suffix) => (
          <a key={suffix} class="button no-print" href={downloadUrl(job, `report.${suffix}?lang=${language}`)} download>
            {t({ en: "Download", zh: "下载" })} {suffix.toUpperCase()}
          </a>
        ))}
        <button type="button" class="no-print" onClick={printPage}>
          {t({ en: "Print or save as PDF", zh: "打印或存为 PDF" })}
        </button>
      </div>
      <Summary
        batch={report.batch}
        picked={selection.check}
        labelOf={titleOf}
        onPick={(check) => select({ check, status: undefined, page: 0 })}
      />
      <Batch report={report} job={job.id} titleOf={titleOf} />
      <Table
        results={report.results}
        job={job.id}
        selection={selection}
        printing={printing}
        titleOf={titleOf}
        select={select}
      />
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

export function QualityView(props: ViewProps): JSX.Element {
  const { data: report, error } = useFetched<QcReport>(`jobs/${props.job.id}/quality`, props.job.run);
  return report ? <Report {...props} report={report} /> : <LoadingOrError error={error} />;
}
