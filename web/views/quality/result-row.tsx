import type { JSX } from "preact";
import type { Finding } from "../../../src/analysis/qc/check.js";
import type { CheckResult } from "../../../src/analysis/qc/result.js";
import { describeSource } from "../../../src/reports/qc-words.js";
import { hrefOf } from "../../shell/route.js";
import { Badge } from "../../ui/badge.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { Checks } from "./checks.js";
import type { Row } from "./selection.js";

interface ResultRowProps {
  readonly row: Row;
  readonly job: string;
  readonly open: boolean;
  titleOf(id: string): string;
  onToggle(): void;
}

export function ResultRow({ row, job, open, titleOf, onToggle }: ResultRowProps): JSX.Element {
  const { index: session, result, failures, warnings } = row;
  const titles = (checks: readonly CheckResult[]): string =>
    checks.map(({ id }) => titleOf(id)).join(t({ en: ", ", zh: "、" }));
  // A refused input has no transcript, and the model view says why.
  const view = result.verdict === "rejected" ? "model" : "transcript";
  const linkOf = ({ messageId }: Finding): string => hrefOf({ job, view, key: String(session), message: messageId });
  return (
    <>
      <tr class="qc-row">
        <td>
          <Badge state={result.passed ? "pass" : "fail"} />
        </td>
        <td>
          <button type="button" aria-expanded={open} onClick={onToggle}>
            {result.input}
          </button>
          {result.session && !result.input.includes(result.session) && <small class="muted">{result.session}</small>}
        </td>
        <td>
          {describeSource(result, currentLanguage())}
          <small class="muted">{result.models.join(", ")}</small>
        </td>
        <td class="qc-violations bad">{titles(failures)}</td>
        <td class="qc-violations warn">{titles(warnings)}</td>
      </tr>
      {open && (
        <tr class="qc-detail">
          <td colSpan={5}>
            <Checks checks={result.checks} titleOf={titleOf} linkOf={linkOf} />
          </td>
        </tr>
      )}
    </>
  );
}
