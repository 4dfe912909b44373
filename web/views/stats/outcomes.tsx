import type { JSX } from "preact";
import type { Stats } from "../../../src/analysis/stats/report.js";
import { verbatim } from "../../../src/base/languages.js";
import { counted, grouped } from "../../../src/base/words.js";
import { percentRange } from "../../../src/commands/compare/numbers.js";
import { INTERVAL_METHODS, PASS_HEADINGS, passRows, percent } from "../../../src/reports/stats-words.js";
import { OUTCOMES } from "../../sessions/filters.js";
import { t } from "../../ui/preferences.js";
import { Figures, Tile } from "./figures.js";
import type { Names } from "./names.js";
import { WORDS } from "./words.js";

export function Outcomes({
  outcomes,
  names,
}: Required<Pick<Stats, "outcomes">> & { readonly names: Names }): JSX.Element {
  const { runs, resolved, tasks, unknown, rate, interval, method, rateOfAll, meanReward, sources = [] } = outcomes;
  const [range, how] = [percentRange(interval), INTERVAL_METHODS[method]];
  const lines = [
    {
      en: `${grouped(resolved)} of ${counted(runs, "run")}${tasks > 0 ? ` on ${counted(tasks, "task")}` : ""}.`,
      zh: `${grouped(runs)} 条轨迹中解决了 ${grouped(resolved)} 条${tasks > 0 ? `，涉及 ${grouped(tasks)} 个任务` : ""}。`,
    },
    { en: `95% interval: ${range.en} (${how.en}).`, zh: `95% 区间：${range.zh}（${how.zh}）。` },
    unknown > 0 && {
      en: `No outcome: ${counted(unknown, "more run")}. Counted as failed, the rate would be ${percent(rateOfAll)}.`,
      zh: `另有 ${grouped(unknown)} 条轨迹没有评测结果；若算作未解决，解决率为 ${percent(rateOfAll)}。`,
    },
    meanReward !== null &&
      meanReward !== rate && {
        en: `Mean reward: ${meanReward.toFixed(4)}.`,
        zh: `平均得分：${meanReward.toFixed(4)}。`,
      },
  ];
  const counts = { resolved, unresolved: runs - resolved, unknown };
  const scored = sources.filter((row) => row.runs > 0);
  return (
    <div class="stats-cards">
      <Tile label={WORDS.rate} value={percent(rate)}>
        <span class="stats-bar good" style={{ "--share": rate }} />
        {lines.map((line) => line && <p key={line.en}>{t(line)}</p>)}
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
        headings={[WORDS.source, WORDS.runs, WORDS.resolved, WORDS.rate]}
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
