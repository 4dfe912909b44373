import type { JSX } from "preact";
import { grouped } from "../../src/base/words.js";
import { reasonIn } from "../../src/input/skips.js";
import { describeMore } from "../../src/reports/qc-words.js";
import type { JobState } from "../../src/server/api.js";
import { currentLanguage, t } from "../ui/preferences.js";

export function Skips({ skips }: Pick<JobState, "skips">): JSX.Element | null {
  if (skips.length === 0) return null;
  return (
    <details class="skips muted">
      <summary>{t({ en: `${grouped(skips.length)} skipped`, zh: `已跳过 ${grouped(skips.length)} 项` })}</summary>
      <ul class="card">
        {skips.map((skip) => (
          <li key={skip.input + skip.reason}>
            {skip.input}: {reasonIn(skip, currentLanguage())}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** A batch of zips has one for each, and they all say the same. */
export function Warnings({ job }: { readonly job: JobState }): JSX.Element | null {
  const [first, ...others] = { en: job.warnings, zh: job.warningsZh }[currentLanguage()];
  if (first === undefined) return null;
  return (
    <div class="no-print">
      <p class="notice warn" role="status">
        {first} {others.length > 0 && `(${describeMore(others.length, currentLanguage())})`}
      </p>
    </div>
  );
}
