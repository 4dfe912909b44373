import type { JSX } from "preact";
import type { Stats } from "../../../src/analysis/stats/report.js";
import { verbatim } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { HEADINGS } from "../../../src/reports/stats-headings.js";
import { outcomeRows, PASS_HEADINGS, passRows, percent } from "../../../src/reports/stats-words.js";
import { OUTCOMES } from "../../sessions/filters.js";
import { t } from "../../ui/preferences.js";
import { Figures, Tile } from "./figures.js";
import type { Names } from "./names.js";

export function Outcomes({
  outcomes,
  names,
}: Required<Pick<Stats, "outcomes">> & { readonly names: Names }): JSX.Element {
  const { runs, resolved, unknown, rate, sources = [] } = outcomes;
  const counts = { resolved, unresolved: runs - resolved, unknown };
  const scored = sources.filter((row) => row.runs > 0);
  return (
    <div class="stats-cards">
      <Tile label={{ en: "Outcomes", zh: "评测结果" }} value={percent(rate)}>
        <span class="stats-bar good" style={{ "--share": rate }} />
        <dl>
          {outcomeRows(outcomes).map(([label, text]) => (
            <>
              <dt class="muted">{t(label)}</dt>
              <dd>{t(text)}</dd>
            </>
          ))}
        </dl>
        <p class="row">
          <span class="muted">{t({ en: "Sessions:", zh: "查看会话：" })}</span>
          {(["resolved", "unresolved", "unknown"] as const).map(
            (outcome) => counts[outcome] > 0 && names.link({ outcome }, t(OUTCOMES[outcome])),
          )}
        </p>
      </Tile>
      <Figures
        title={{ en: "Resolved in any, and in all, of k trials", zh: "k 次试验中至少一次解决与全部解决" }}
        headings={PASS_HEADINGS.map(verbatim)}
        rows={passRows(outcomes)}
      />
      <Figures
        title={{ en: "Outcomes by source", zh: "各来源的评测结果" }}
        headings={[HEADINGS.source, HEADINGS.runs, HEADINGS.resolved, HEADINGS.resolveRate]}
        rows={(scored.length > 1 ? scored : []).map((row) => [
          row.source === null ? t({ en: "(no readable log)", zh: "（无可读日志）" }) : names.source(row.source),
          grouped(row.runs),
          grouped(row.resolved),
          percent(row.resolved / row.runs),
        ])}
      />
    </div>
  );
}
