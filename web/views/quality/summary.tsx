import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { percentage } from "../../../src/analysis/qc/figures.js";
import type { BatchSummary } from "../../../src/analysis/qc/result.js";
import type { Ranking } from "../../../src/base/counter.js";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import type { CheckLabels } from "../../../src/reports/qc-labels.js";
import { describeMore, QC_WORDS, sourceRanking } from "../../../src/reports/qc-words.js";
import type { SourceInfo } from "../../../src/sources/listing.js";
import { agentOf } from "../../sessions/entries.js";
import { currentSelection, type Filter, select } from "../../sessions/selection.js";
import { useAddress } from "../../ui/address.js";
import type { Tone } from "../../ui/badge.js";
import { currentLanguage, t } from "../../ui/preferences.js";

const BARS = 5;

interface BarsProps {
  readonly title: Wording;
  readonly ranking: Ranking;
  readonly tone: Tone;
  /** A click on a bar sets this filter of the table. */
  readonly filter: Filter;
  labelOf?(name: string): string;
}

function Bars({ title, ranking, tone, filter, labelOf = String }: BarsProps): JSX.Element {
  const [all, setAll] = useState(false);
  const picked = useAddress(() => currentSelection()[filter]);
  const most = ranking[0]?.count ?? 1;
  return (
    <section class={`card qc-bars ${tone}`}>
      <h2>{t(title)}</h2>
      {ranking.length === 0 && <p class="muted">{t({ en: "None", zh: "无" })}</p>}
      {ranking.slice(0, all ? undefined : BARS).map(({ name, count }) => (
        <button
          key={name}
          type="button"
          class="qc-bar"
          aria-pressed={name === picked}
          onClick={() => select({ [filter]: name === picked ? undefined : name, status: undefined })}
        >
          <span class="clip" title={labelOf(name)}>
            {labelOf(name)}
          </span>
          <span class="number">{grouped(count)}</span>
          <span class="qc-fill" style={{ width: `${(100 * count) / most}%` }} />
        </button>
      ))}
      {ranking.length > BARS && (
        <button type="button" class="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t({ en: "Show fewer", zh: "收起" }) : describeMore(ranking.length - BARS, currentLanguage())}
        </button>
      )}
    </section>
  );
}

function PassRate({ total, passed, passRate }: BatchSummary): JSX.Element {
  const rate = passRate ?? 0;
  return (
    <section class="card qc-rate">
      <h2>{t({ en: "Pass rate", zh: "通过率" })}</h2>
      <div class="qc-ring">
        <svg viewBox="0 0 36 36" aria-hidden="true">
          {rate < 1 && <circle class="bad" cx="18" cy="18" r="16" />}
          <circle class="good" cx="18" cy="18" r="16" pathLength={1} stroke-dasharray={`${rate} 1`} />
        </svg>
        <strong>{percentage(rate)}</strong>
      </div>
      <p>
        {t({
          en: `${grouped(passed)} of ${grouped(total)} passed`,
          zh: `通过 ${grouped(passed)} / ${grouped(total)}`,
        })}
      </p>
    </section>
  );
}

interface SummaryProps {
  readonly batch: BatchSummary;
  readonly labels: CheckLabels;
  readonly sources: readonly SourceInfo[];
}

export function Summary({ batch, labels, sources }: SummaryProps): JSX.Element {
  const bySource = sourceRanking(batch, "en");
  return (
    <div class="qc-summary">
      <PassRate {...batch} />
      <Bars title={QC_WORDS.failures} ranking={batch.topFailures} tone="bad" filter="check" labelOf={labels.faultOf} />
      <Bars title={QC_WORDS.warnings} ranking={batch.topWarnings} tone="warn" filter="check" labelOf={labels.faultOf} />
      <Bars
        title={{ en: "Sources", zh: "来源" }}
        ranking={bySource}
        tone="info"
        filter="source"
        labelOf={(id) => agentOf(sources, id)}
      />
      <Bars title={{ en: "Models", zh: "模型" }} ranking={batch.models} tone="info" filter="model" />
    </div>
  );
}
