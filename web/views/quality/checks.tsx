import type { JSX } from "preact";
import type { Finding } from "../../../src/analysis/qc/check.js";
import { type CheckResult, type Status, withStatus } from "../../../src/analysis/qc/result.js";
import { placeInWords } from "../../../src/reports/place.js";
import type { CheckLabels } from "../../../src/reports/qc-labels.js";
import { describeMore, describeOutcome } from "../../../src/reports/qc-words.js";
import { Badge } from "../../ui/badge.js";
import { currentLanguage, t } from "../../ui/preferences.js";

const WORST_FIRST: readonly Status[] = ["fail", "warn", "pass", "skip"];

interface ChecksProps {
  readonly checks: readonly CheckResult[];
  readonly labels: CheckLabels;
  /** Undefined where there is no transcript to go to. */
  linkOf(finding: Finding): string | undefined;
}

function Findings({ check, linkOf }: { readonly check: CheckResult } & Pick<ChecksProps, "linkOf">): JSX.Element {
  return (
    <ul class="qc-findings">
      {check.findings.map((finding, index) => (
        <li key={index}>
          <a class="mono" href={linkOf(finding)}>
            {placeInWords(finding.loc, currentLanguage())}
          </a>{" "}
          {t(finding.message)} {finding.quote && <code>{finding.quote}</code>}
        </li>
      ))}
      {check.more !== undefined && <li class="muted">{describeMore(check.more, currentLanguage())}</li>}
    </ul>
  );
}

/** Each check with its measured value beside its bounds, and its findings. */
export function Checks({ checks, labels, linkOf }: ChecksProps): JSX.Element {
  const ordered = WORST_FIRST.flatMap((status) => withStatus(checks, status));
  return (
    <ul class="qc-checks">
      {ordered.map((check) => (
        <li key={check.id} class={check.findings.length > 0 ? "violated" : undefined}>
          <Badge state={check.unchecked ? "unchecked" : check.status} />
          <div>
            <span class="qc-title">{labels.labelOf(check)}</span>{" "}
            <span class="muted">{describeOutcome(check, currentLanguage())}</span>
            {check.findings.length > 0 && <Findings check={check} linkOf={linkOf} />}
          </div>
        </li>
      ))}
    </ul>
  );
}
