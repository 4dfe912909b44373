import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { percentage } from "../../../src/analysis/qc/figures.js";
import type { BatchSummary } from "../../../src/analysis/qc/result.js";
import { sum } from "../../../src/base/collections.js";
import type { Ranking } from "../../../src/base/counter.js";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { describeMore, QC_WORDS } from "../../../src/reports/qc-words.js";
import type { Tone } from "../../ui/badge.js";
import { currentLanguage, t } from "../../ui/preferences.js";

const BARS = 5;

interface BarsProps {
  readonly title: Wording;
  readonly ranking: Ranking;
  readonly tone: Tone;
  readonly picked?: string;
  labelOf?(name: string): string;
  onPick?(name?: string): void;
}

function Bars({ title, ranking, tone, picked, labelOf = String, onPick }: BarsProps): JSX.Element {
  const [all, setAll] = useState(false);
  const most = ranking[0]?.count ?? 1;
  return (
    <section class={`card qc-bars ${tone}`}>
      <h2>{t(title)}</h2>
      {ranking.length === 0 && <p class="muted">{t({ en: "None", zh: "无" })}</p>}
      {ranking.slice(0, all ? undefined : BARS).map(({ name, count }) => {
        const bar = (
          <>
            <span class="clip" title={labelOf(name)}>
              {labelOf(name)}
            </span>
            <span class="number">{grouped(count)}</span>
            <span class="qc-fill" style={{ width: `${(100 * count) / most}%` }} />
          </>
        );
        const pick = (): void => onPick?.(name === picked ? undefined : name);
        return onPick ? (
          <button key={name} type="button" class="qc-bar" aria-pressed={name === picked} onClick={pick}>
            {bar}
          </button>
        ) : (
          <div key={name} class="qc-bar">
            {bar}
          </div>
        );
      })}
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

export function Summary({
  batch,
  ...byCheck
}: { readonly batch: BatchSummary } & Pick<BarsProps, "picked" | "labelOf" | "onPick">): JSX.Element {
  const unrecognised = {
    name: t(QC_WORDS.unrecognised),
    count: batch.total - sum(batch.sources.map(({ count }) => count)),
  };
  const sources = [...batch.sources, unrecognised].filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return (
    <div class="qc-summary">
      <PassRate {...batch} />
      <Bars title={QC_WORDS.failures} ranking={batch.topFailures} tone="bad" {...byCheck} />
      <Bars title={QC_WORDS.warnings} ranking={batch.topWarnings} tone="warn" {...byCheck} />
      <Bars title={{ en: "Sources", zh: "来源" }} ranking={sources} tone="info" />
      <Bars title={{ en: "Models", zh: "模型" }} ranking={batch.models} tone="info" />
    </div>
  );
}
