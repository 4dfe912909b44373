import "./stats.css";
import type { JSX } from "preact";
import type { Stats } from "../../../src/analysis/stats/report.js";
import { sum } from "../../../src/base/collections.js";
import { VERDICTS } from "../../../src/model/values.js";
import { BEHAVIOUR_TABLES, behaviourWord } from "../../../src/reports/behaviour-words.js";
import { HEADINGS, UNKNOWN_NAME } from "../../../src/reports/stats-headings.js";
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

function Totals({ stats, listed }: { readonly stats: Stats; readonly listed: number }): JSX.Element | null {
  const { total } = stats;
  if (!total) return null;
  const [input = "", output = ""] = tokenCells(total);
  return (
    <div class="stats-tiles">
      <Tile label={HEADINGS.sessions} value={amount(total.sessions)}>
        <p class="row">
          {VERDICTS.filter((verdict) => total[verdict] > 0).map((verdict) => (
            <span key={verdict}>
              <Badge state={verdict} /> {amount(total[verdict])}
            </span>
          ))}
        </p>
        {listed > total.sessions && (
          <p>
            {t({
              en: `Not counted: ${amount(listed - total.sessions)} copied or empty.`,
              zh: `另有 ${amount(listed - total.sessions)} 个副本或空会话未计入。`,
            })}
          </p>
        )}
      </Tile>
      <Tile label={HEADINGS.toolCalls} value={amount(total.toolCalls)} />
      <Tile label={HEADINGS.tokensIn} value={input} />
      <Tile label={HEADINGS.tokensOut} value={output} />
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
      <Figures key={kind} title={heading} headings={[{ en: "Kind", zh: "类别" }, unit, HEADINGS.share]} rows={rows} />
    );
  });
  return <div class="stats-cards">{tables}</div>;
}

export function StatsView(props: ViewProps): JSX.Element {
  const { data: stats, error } = useFetched<Stats>(`jobs/${props.job.id}/stats`, props.job.run);
  if (!stats) return <LoadingOrError error={error} />;
  const names = namesFor(props);
  const spent = [HEADINGS.tokensIn, HEADINGS.tokensOut, HEADINGS.cost];
  return (
    <div class="stats stack">
      <Totals stats={stats} listed={props.sessions.length} />
      {stats.outcomes && <Outcomes outcomes={stats.outcomes} names={names} />}
      <Figures
        title={{ en: "By source", zh: "按来源" }}
        headings={[
          HEADINGS.source,
          HEADINGS.sessions,
          HEADINGS.turns,
          HEADINGS.replies,
          HEADINGS.toolCalls,
          HEADINGS.errorRate,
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
        headings={[HEADINGS.model, HEADINGS.source, HEADINGS.replies, ...spent]}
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
          HEADINGS.tool,
          HEADINGS.source,
          HEADINGS.calls,
          HEADINGS.failed,
          HEADINGS.refused,
          HEADINGS.cancelled,
          HEADINGS.errorRate,
        ]}
        names={2}
        rows={stats.tools.map((row) => [
          row.tool ?? t(UNKNOWN_NAME),
          names.source(row.source),
          ...[row.toolCalls, row.failed, row.refused, row.cancelled].map(amount),
          percent(row.errorRate),
        ])}
      />
      <CostGaps stats={stats} names={names} />
      <p class="muted">
        {t({
          en: "- is unknown, + marks a lower bound, and ~ tokens that the agent rounded or estimated itself.",
          zh: "- 表示未知，+ 表示下限（实际更高），~ 表示 token 数由智能体自行取整或估算。",
        })}
      </p>
    </div>
  );
}
