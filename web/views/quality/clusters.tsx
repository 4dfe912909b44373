import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cluster } from "../../../src/analysis/qc/result.js";
import { counted, grouped } from "../../../src/base/words.js";
import { describeCluster, describeMore, QC_WORDS } from "../../../src/reports/qc-words.js";
import { NO_FILTERS, select } from "../../sessions/selection.js";
import type { ViewProps } from "../../shell/view.js";
import { useOpened } from "../../ui/address.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { linkTo } from "./links.js";

const SHOWN_CLUSTERS = 20;

export function showCluster(index: number): void {
  select({ ...NO_FILTERS, cluster: String(index + 1) });
  requestAnimationFrame(() => document.querySelector(".session-table")?.scrollIntoView());
}

export function Clusters({
  view: { job, entries },
  clusters,
}: {
  readonly view: ViewProps;
  readonly clusters: readonly Cluster[];
}): JSX.Element {
  const [isOpen, toggle] = useOpened("clusters");
  const [all, setAll] = useState(() =>
    clusters.some((_, index) => index >= SHOWN_CLUSTERS && isOpen(String(index + 1))),
  );
  const items = clusters.slice(0, all ? undefined : SHOWN_CLUSTERS).map(({ quote, size, exact }, index) => {
    const number = String(index + 1);
    return (
      <li key={number}>
        <div class="row">
          <button
            type="button"
            class="qc-cluster clip grow"
            aria-expanded={isOpen(number)}
            onClick={() => toggle(number)}
          >
            <strong>
              {describeCluster(index, currentLanguage())} ·{" "}
              {t({ en: counted(size, "session"), zh: `${grouped(size)} 个会话` })}
            </strong>{" "}
            <span class="muted">{t(exact ? QC_WORDS.exact : QC_WORDS.template)}</span> {quote}
          </button>
          <button type="button" onClick={() => showCluster(index)}>
            {t({ en: "Show in the table", zh: "在表格中筛选" })}
          </button>
        </div>
        {isOpen(number) && (
          <ul class="qc-findings qc-members">
            {entries
              .filter(({ cluster }) => cluster === index)
              .map((entry) => (
                <li key={entry.key} class="clip">
                  <a href={linkTo(job.id, entry)}>{entry.path}</a>{" "}
                  {entry.name !== entry.path && <span class="muted">{entry.name}</span>}
                </li>
              ))}
          </ul>
        )}
      </li>
    );
  });
  return (
    <div class="qc-clusters">
      <h3>{t({ en: "Sessions with similar first prompts", zh: "首条指令雷同的会话" })}</h3>
      <ul>{items}</ul>
      {items.length < clusters.length && (
        <button type="button" class="quiet" onClick={() => setAll(true)}>
          {describeMore(clusters.length - items.length, currentLanguage())}
        </button>
      )}
    </div>
  );
}
