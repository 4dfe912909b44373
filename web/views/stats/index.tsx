import "./stats.css";
import type { JSX } from "preact";
import type { Stats } from "../../../src/analysis/stats/report.js";
import { sum } from "../../../src/base/collections.js";
import { VERDICTS } from "../../../src/model/values.js";
import { BEHAVIOUR_TABLES, behaviourWord } from "../../../src/reports/behaviour-words.js";
import { amount, costCell, percent, tokenCells } from "../../../src/reports/stats-words.js";
import { useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { Badge } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { CostGaps, CostTile } from "./cost.js";
import { Figures, Tile } from "./figures.js";
import { namesFor } from "./names.js";
import { Outcomes } from "./outcomes.js";
import { WORDS } from "./words.js";

function Totals({ stats }: { readonly stats: Stats }): JSX.Element | null {
  const { total } = stats;
  if (!total) return null;
  const [input = "", output = ""] = tokenCells(total);
  return (
    <div class="stats-tiles">
      <Tile label={WORDS.sessions} value={amount(total.sessions)}>
        <p class="row">
          {VERDICTS.filter((verdict) => total[verdict] > 0).map((verdict) => (
            <span key={verdict}>
              <Badge state={verdict} /> {amount(total[verdict])}
            </span>
          ))}
        </p>
      </Tile>
      <Tile label={WORDS.toolCalls} value={amount(total.toolCalls)} />
      <Tile label={WORDS.tokensIn} value={input} />
      <Tile label={WORDS.tokensOut} value={output} />
      <CostTile stats={stats} />
    </div>
  );
}

function Behaviour({ stats }: { readonly stats: Stats }): JSX.Element {
  const tables = BEHAVIOUR_TABLES.map(([kind, heading, unit]) => {
    const counts = Object.entries<number>(stats[kind] ?? {}).filter(([, count]) => count > 0);
    const all = sum(counts.map(([, count]) => count));
    const rows = counts.map(([name, count]) => [
      <>
        {t(behaviourWord(kind, name))}
        <span class="stats-bar info" style={{ "--share": count / all }} />
      </>,
      amount(count),
      percent(count / all),
    ]);
    return (
      <Figures key={kind} title={heading} headings={[{ en: "Kind", zh: "类别" }, unit, WORDS.share]} rows={rows} />
    );
  });
  return <div class="stats-cards">{tables}</div>;
}

export function StatsView(props: ViewProps): JSX.Element {
  const { data: stats, error } = useFetched<Stats>(`jobs/${props.job.id}/stats`, props.job.run);
  if (!stats) return <LoadingOrError error={error} />;
  const names = namesFor(props);
  const spent = [WORDS.tokensIn, WORDS.tokensOut, WORDS.cost];
  return (
    <div class="stats stack">
      <Totals stats={stats} />
      {stats.outcomes && <Outcomes outcomes={stats.outcomes} names={names} />}
      <Figures
        title={{ en: "By source", zh: "按来源" }}
        headings={[
          WORDS.source,
          WORDS.sessions,
          WORDS.turns,
          WORDS.replies,
          WORDS.toolCalls,
          WORDS.errorRate,
          ...spent,
        ]}
        rows={stats.sources
          .toSorted((a, b) => b.sessions - a.sessions)
          .map((row) => [
            names.source(row.source),
            amount(row.sessions),
            ...[row.turns, row.replies, row.toolCalls].map((count) => amount(row.ok + row.partial > 0 ? count : null)),
            percent(row.errorRate),
            ...tokenCells(row),
            costCell(row),
          ])}
      />
      <Figures
        title={{ en: "By model", zh: "按模型" }}
        headings={[WORDS.model, WORDS.source, WORDS.replies, ...spent]}
        names={2}
        rows={stats.models.map((row) => [
          names.model(row.model, row.source),
          names.source(row.source),
          amount(row.replies),
          ...tokenCells(row),
          costCell(row),
        ])}
      />
      <Behaviour stats={stats} />
      <Figures
        title={{ en: "By tool", zh: "按工具" }}
        headings={[
          WORDS.tool,
          WORDS.source,
          WORDS.calls,
          WORDS.failed,
          WORDS.refused,
          WORDS.cancelled,
          WORDS.errorRate,
        ]}
        names={2}
        rows={stats.tools.map((row) => [
          row.tool ?? t(WORDS.unknown),
          names.source(row.source),
          ...[row.toolCalls, row.failed, row.refused, row.cancelled].map(amount),
          percent(row.errorRate),
        ])}
      />
      <CostGaps stats={stats} names={names} />
      <p class="muted">
        {t({
          en: "Copies and empty sessions are not counted. - is unknown, + marks a lower bound, and ~ tokens that the agent rounded or estimated itself.",
          zh: "副本和空会话不计入统计。- 表示未知，+ 表示下限（实际更高），~ 表示 token 数由智能体自行取整或估算。",
        })}
      </p>
    </div>
  );
}
