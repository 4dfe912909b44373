import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Finding } from "../../../src/analysis/qc/check.js";
import type { QcReport } from "../../../src/analysis/qc/result.js";
import { groupBy } from "../../../src/base/collections.js";
import { placeInWords } from "../../../src/reports/place.js";
import type { CheckLabels } from "../../../src/reports/qc-labels.js";
import { describeOutcome, QC_WORDS } from "../../../src/reports/qc-words.js";
import type { ViewProps } from "../../shell/view.js";
import { useParameter } from "../../ui/address.js";
import { Badge } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { Checks } from "./checks.js";
import { Clusters } from "./clusters.js";
import { linkTo } from "./links.js";

interface BatchProps {
  readonly view: ViewProps;
  readonly report: QcReport;
  readonly labels: CheckLabels;
}

/** The checks of the batch as a whole, on one line that opens to their findings and the clusters. */
export function Batch({ view, report, labels }: BatchProps): JSX.Element {
  const [panel, setPanel] = useParameter("batch");
  const open = panel !== undefined;
  const { checks, clusters } = report.batch;
  const violated = checks.filter(({ findings }) => findings.length > 0);
  const detailed = violated.length + clusters.length > 0;
  const starts = useMemo(() => {
    const places = report.results.flatMap(({ input, loc }, position) =>
      Array.from(new Set([loc.file, input]), (file) => ({ position, place: placeInWords({ ...loc, file }) })),
    );
    return groupBy(places, ({ place }) => place);
  }, [report]);
  // A finding names only where its session starts, and files in two folders may share a name.
  const linkOf = ({ loc }: Finding): string | undefined => {
    const [only, another] = starts.get(placeInWords(loc)) ?? [];
    const entry = only && !another ? view.entries[only.position] : undefined;
    return entry && linkTo(view.job.id, entry);
  };
  return (
    <section class="card stack qc-batch">
      <div class="row">
        <h2>{t(QC_WORDS.batch)}</h2>
        {checks.map((check) => (
          <p key={check.id}>
            <Badge state={check.status} /> {labels.labelOf(check)}{" "}
            <span class="muted">{describeOutcome(check, labels.language)}</span>
          </p>
        ))}
        {detailed && (
          <button
            type="button"
            class="qc-more no-print"
            aria-expanded={open}
            onClick={() => setPanel(open ? undefined : "open")}
          >
            {t({ en: "Findings and clusters", zh: "问题与雷同分组" })}
          </button>
        )}
      </div>
      {open && clusters.length > 0 && <Clusters view={view} clusters={clusters} />}
      {open && violated.length > 0 && <Checks checks={violated} labels={labels} linkOf={linkOf} />}
    </section>
  );
}
