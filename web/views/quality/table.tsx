import type { JSX } from "preact";
import type { SessionResult } from "../../../src/analysis/qc/result.js";
import type { CheckLabels } from "../../../src/reports/qc-labels.js";
import { listed } from "../../../src/reports/qc-words.js";
import { GateResult, Path, Reading } from "../../sessions/cells.js";
import { type Entry, viewOf } from "../../sessions/entries.js";
import { clusterName } from "../../sessions/filters.js";
import type { Column } from "../../sessions/headings.js";
import { useListing } from "../../sessions/listing.js";
import { SessionTable } from "../../sessions/table.js";
import type { ViewProps } from "../../shell/view.js";
import { useOpened } from "../../ui/address.js";
import { t } from "../../ui/preferences.js";
import { Checks } from "./checks.js";
import { showCluster } from "./clusters.js";
import { RowDownloads } from "./downloads.js";
import { linkTo, USUAL_SORT } from "./links.js";

const OPEN = {
  transcript: { en: "Open the transcript", zh: "查看对话" },
  model: { en: "See why it was refused", zh: "查看拒绝原因" },
};

interface TableProps {
  readonly view: ViewProps;
  readonly results: readonly SessionResult[];
  readonly labels: CheckLabels;
}

export function Table({ view, results, labels }: TableProps): JSX.Element {
  const { job, entries } = view;
  const listing = useListing(entries, USUAL_SORT);
  const [hasOpened, toggle] = useOpened("open");
  // A session that is alone starts open.
  const isOpen = ({ key }: Entry): boolean => hasOpened(key) !== (entries.length === 1);
  const faults = (tone: string, ids: readonly string[]): JSX.Element | false =>
    ids.length > 0 && <span class={`qc-violations ${tone}`}>{listed(ids.map(labels.faultOf), labels.language)}</span>;
  const columns: Column[] = [
    { key: "result", heading: { en: "Result", zh: "结果" }, cellOf: (entry) => <GateResult entry={entry} /> },
    {
      key: "input",
      heading: { en: "Input", zh: "输入" },
      cellOf: (entry) => (
        <>
          <button type="button" class="qc-open" aria-expanded={isOpen(entry)} onClick={() => toggle(entry.key)}>
            <span class="name">{entry.name}</span>
            <Path entry={entry} />
          </button>
          {entry.cluster !== undefined && <small class="muted">{clusterName(entry.cluster)}</small>}
        </>
      ),
    },
    {
      key: "agent",
      heading: { en: "Source", zh: "来源" },
      cellOf: (entry) => (
        <>
          {entry.agent} <Reading entry={entry} />
          <small class="muted">{entry.models.join(", ")}</small>
        </>
      ),
    },
    {
      key: "failures",
      heading: { en: "Failed checks", zh: "未通过项" },
      descends: true,
      cellOf: ({ failures }) => faults("bad", failures),
    },
    {
      key: "warnings",
      heading: { en: "Warnings", zh: "警告项" },
      descends: true,
      cellOf: ({ warnings }) => faults("warn", warnings),
    },
  ];
  const detailOf = (entry: Entry): JSX.Element | false => {
    const { cluster, position } = entry;
    const { checks = [], copyOf } = results[position] ?? {};
    const isOriginal = ({ inspection: { input, session } }: Entry): boolean =>
      input === copyOf?.input && session === copyOf.session;
    const original = isOpen(entry) ? entries.find(isOriginal) : undefined;
    return (
      isOpen(entry) && (
        <>
          <p class="row">
            <a href={linkTo(job.id, entry)}>{t(OPEN[viewOf(entry)])}</a>
            {original && (
              <a href={linkTo(job.id, original)}>
                {t({ en: "Open the run that it copies", zh: "查看被复制的原轨迹" })}
              </a>
            )}
            {cluster !== undefined && (
              <button type="button" class="quiet" onClick={() => showCluster(cluster)}>
                {t({ en: "Show only its cluster", zh: "只看同组的会话" })}
              </button>
            )}
          </p>
          <Checks checks={checks} labels={labels} linkOf={(finding) => linkTo(job.id, entry, finding)} />
        </>
      )
    );
  };
  return (
    <SessionTable view={view} listing={listing} columns={columns} rowClass="qc-row" detailOf={detailOf}>
      <RowDownloads job={job} shown={listing.shown} />
    </SessionTable>
  );
}
