// What the pass rate alone would hide.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { QcReport } from "../../../src/analysis/qc/result.js";
import { wordedCause } from "../../../src/base/errors.js";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { type CheckLabels, describeCommonFailure, maySkip } from "../../../src/reports/qc-labels.js";
import { describePassedUnchecked, labelled, listed, QC_WORDS } from "../../../src/reports/qc-words.js";
import { NO_FILTERS, select } from "../../sessions/selection.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { t } from "../../ui/preferences.js";

interface NoticesProps extends Pick<ViewProps, "rerun"> {
  readonly report: QcReport;
  readonly labels: CheckLabels;
}

export function Notices({ report: { config, batch }, labels, rerun }: NoticesProps): JSX.Element {
  const [error, setError] = useState<Wording>();
  const { commonFailures = [], total, passedUnchecked, topUnchecked } = batch;
  const rerunWithout = (id: string): unknown => {
    const checks = { ...config.checks, [id]: { ...config.checks[id], enabled: false } };
    return rerun({ config: { ...config, checks } }).catch((fault) => setError(wordedCause(fault)));
  };
  const unchecked = listed(
    topUnchecked.map(({ name, count }) => `${labels.titleOf(name)} ×${grouped(count)}`),
    labels.language,
  );
  return (
    <>
      {commonFailures.map((failure) => (
        <div key={failure.id} class="notice warn row">
          <p class="qc-advice">{describeCommonFailure(failure, total, labels)}</p>
          {maySkip(failure.id) && (
            <button type="button" onClick={() => rerunWithout(failure.id)}>
              {t({ en: "Run again without this check", zh: "关闭此项并重新质检" })}
            </button>
          )}
        </div>
      ))}
      {error && <LoadingOrError error={error} />}
      {passedUnchecked > 0 && (
        <div class="notice info row">
          <p class="qc-advice">
            {describePassedUnchecked(passedUnchecked, labels.language)}{" "}
            <span class="muted">{labelled(t(QC_WORDS.unchecked), unchecked, labels.language)}</span>
          </p>
          <button type="button" onClick={() => select({ ...NO_FILTERS, status: "unchecked" })}>
            {t({ en: "Show these sessions", zh: "查看这些会话" })}
          </button>
        </div>
      )}
    </>
  );
}
