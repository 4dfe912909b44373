import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Finding } from "../../../src/analysis/qc/check.js";
import type { Cluster, QcReport } from "../../../src/analysis/qc/result.js";
import { groupBy } from "../../../src/base/collections.js";
import { grouped } from "../../../src/base/words.js";
import { placeInWords } from "../../../src/reports/place.js";
import { describeMore, describeOutcome, QC_WORDS } from "../../../src/reports/qc-words.js";
import { hrefOf } from "../../shell/route.js";
import { Badge } from "../../ui/badge.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { Checks } from "./checks.js";

type Member = Cluster["members"][number];

const keyOf = ({ input, session, loc }: Member): string => JSON.stringify([input, session, placeInWords(loc)]);

interface BatchProps {
  readonly report: QcReport;
  readonly job: string;
  titleOf(id: string): string;
}

function Clusters({ report: { results, batch }, job }: Omit<BatchProps, "titleOf">): JSX.Element {
  const positions = useMemo(() => new Map(results.map((result, index) => [keyOf(result), index])), [results]);
  const linkOf = (member: Member): string | undefined => {
    const session = positions.get(keyOf(member));
    return session === undefined ? undefined : hrefOf({ job, view: "transcript", key: String(session) });
  };
  return (
    <div class="qc-clusters">
      <h3>{t({ en: "Sessions with similar first prompts", zh: "开场指令雷同的会话" })}</h3>
      {batch.clusters.map(({ quote, size, exact, members }, index) => (
        <details key={index}>
          <summary class="clip">
            <strong>{grouped(size)} ×</strong>{" "}
            <span class="muted">{t(exact ? QC_WORDS.exact : QC_WORDS.template)}</span> {quote}
          </summary>
          <ul class="qc-findings">
            {members.map((member) => (
              <li key={keyOf(member)}>
                <a href={linkOf(member)}>{member.input}</a> <span class="muted">{member.session}</span>
              </li>
            ))}
            {size > members.length && <li class="muted">{describeMore(size - members.length, currentLanguage())}</li>}
          </ul>
        </details>
      ))}
    </div>
  );
}

/** The checks of the batch as a whole, on one line that opens to their findings and the clusters. */
export function Batch({ report, job, titleOf }: BatchProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const { checks, clusters } = report.batch;
  const violated = checks.filter(({ findings }) => findings.length > 0);
  const detailed = violated.length + clusters.length > 0;
  const starts = useMemo(() => groupBy(report.results.entries(), ([, { loc }]) => placeInWords(loc)), [report]);
  // A finding names only where its session starts, and files in two folders may share a name.
  const linkOf = ({ loc }: Finding): string | undefined => {
    const [only, another] = starts.get(placeInWords(loc)) ?? [];
    return only && !another ? hrefOf({ job, view: "transcript", key: String(only[0]) }) : undefined;
  };
  return (
    <section class="card stack qc-batch">
      <div class="row">
        <h2>{t(QC_WORDS.batch)}</h2>
        {checks.map((check) => (
          <p key={check.id}>
            <Badge state={check.status} /> {titleOf(check.id)}{" "}
            <span class="muted">{describeOutcome(check, currentLanguage())}</span>
          </p>
        ))}
        {detailed && (
          <button type="button" class="qc-more no-print" aria-expanded={open} onClick={() => setOpen(!open)}>
            {t({ en: "Findings and clusters", zh: "问题与聚类" })}
          </button>
        )}
      </div>
      {open && violated.length > 0 && <Checks checks={violated} titleOf={titleOf} linkOf={linkOf} />}
      {open && clusters.length > 0 && <Clusters report={report} job={job} />}
    </section>
  );
}
