import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { wordedCause } from "../../../src/base/errors.js";
import type { Wording } from "../../../src/base/languages.js";
import type { JobState } from "../../../src/server/api.js";
import type { Entry } from "../../sessions/entries.js";
import { download, downloadUrl, useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { usePrintedReport } from "./printing.js";

const reportPath = (suffix: string): string => `report.${suffix}?lang=${currentLanguage()}`;

/** The report for the supplier, which is always of the whole batch. */
export function ReportButtons({ job }: { readonly job: JobState }): JSX.Element {
  const { data: html, error } = useFetched<string>(`jobs/${job.id}/${reportPath("html")}`, job.run);
  usePrintedReport(html);
  return (
    <>
      <a class="button" href={downloadUrl(job, reportPath("html"))} download>
        {t({ en: "Download HTML report", zh: "下载 HTML 报告" })}
      </a>
      <button type="button" disabled={html === undefined} title={error} onClick={() => print()}>
        {t({ en: "Print or save as PDF", zh: "打印或存为 PDF" })}
      </button>
    </>
  );
}

/** The rows that the table's filters leave. */
export function RowDownloads({
  job,
  shown,
}: {
  readonly job: JobState;
  readonly shown: readonly Entry[];
}): JSX.Element {
  const [error, setError] = useState<Wording>();
  const body = shown.length < job.sessions ? { positions: shown.map(({ position }) => position) } : undefined;
  const save = (suffix: string): unknown =>
    download(job, reportPath(suffix), body).then(
      () => setError(undefined),
      (fault) => setError(wordedCause(fault)),
    );
  return (
    <>
      {error && <LoadingOrError error={error} />}
      {["csv", "json"].map((suffix) => (
        <button
          key={suffix}
          type="button"
          title={t({ en: "The rows that the filters leave", zh: "当前筛选出的所有行" })}
          disabled={shown.length === 0}
          onClick={() => save(suffix)}
        >
          {t({ en: "Download", zh: "下载" })} {suffix.toUpperCase()}
        </button>
      ))}
    </>
  );
}
