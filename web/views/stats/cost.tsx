// The cost: its sum, what it lacks, and where it differs from the logs.
import type { JSX } from "preact";
import type { Stats } from "../../../src/analysis/stats/report.js";
import { counted, grouped } from "../../../src/base/words.js";
import { COUNT_WORDS, DISCREPANCY_CAUSES } from "../../../src/reports/discrepancy.js";
import { ALL_MODELS, HEADINGS, UNKNOWN_NAME } from "../../../src/reports/stats-headings.js";
import {
  amount,
  CAUSES,
  costCell,
  estimatedPart,
  LACKS,
  lacksCalls,
  money,
  statedPart,
} from "../../../src/reports/stats-words.js";
import { t } from "../../ui/preferences.js";
import { Figures, Tile } from "./figures.js";
import type { Names } from "./names.js";

export function CostTile({
  stats: { total, currency, pricingVersion },
}: {
  readonly stats: Stats;
}): JSX.Element | null {
  if (!total) return null;
  const { cost, estimatedCost, costFromLogs, unpricedModelCalls: unpriced } = total;
  const lines = [
    estimatedCost !== null && estimatedPart(estimatedCost, pricingVersion),
    costFromLogs !== null && statedPart(costFromLogs),
    lacksCalls(total) && {
      en: `It lacks all or part of ${counted(unpriced, "model call")}.`,
      zh: `有 ${grouped(unpriced)} 次模型调用未计入或未计全。`,
    },
  ];
  return (
    <Tile
      label={{ en: `Cost in ${currency}`, zh: `费用（${currency}）` }}
      value={cost === null ? t({ en: "unknown", zh: "未知" }) : costCell(total)}
    >
      {lines.map((line) => line && <p key={line.en}>{t(line)}</p>)}
    </Tile>
  );
}

export function CostGaps({ stats, names }: { readonly stats: Stats; readonly names: Names }): JSX.Element {
  return (
    <>
      <Figures
        title={{ en: "Model calls that the cost lacks", zh: "未计入费用的模型调用" }}
        headings={[HEADINGS.model, HEADINGS.source, HEADINGS.why, HEADINGS.calls]}
        names={3}
        rows={stats.unpriced.map(({ model, source, cause, calls }) => [
          names.model(model, source),
          names.source(source),
          t(LACKS[cause]),
          amount(calls),
        ])}
      />
      <Figures
        title={{ en: "Logs whose calls do not add up to their own totals", zh: "各次调用之和与自身合计不符的日志" }}
        headings={[
          HEADINGS.model,
          HEADINGS.source,
          HEADINGS.count,
          HEADINGS.why,
          HEADINGS.sessions,
          HEADINGS.stated,
          HEADINGS.counted,
        ]}
        names={4}
        rows={stats.tokenDifferences.map((row) => [
          row.model === null ? t(ALL_MODELS) : names.model(row.model, row.source),
          names.source(row.source),
          t(COUNT_WORDS[row.count]),
          t(row.cause ? DISCREPANCY_CAUSES[row.cause] : UNKNOWN_NAME),
          ...[row.sessions, row.stated, row.counted].map(amount),
        ])}
      />
      <Figures
        title={{ en: "Logs whose own cost is more than 1% off this one", zh: "所记费用与此处相差超过 1% 的日志" }}
        headings={[HEADINGS.model, HEADINGS.source, HEADINGS.why, HEADINGS.sessions, HEADINGS.stated, HEADINGS.cost]}
        names={3}
        rows={stats.costDifferences.map((row) => [
          names.model(row.model, row.source),
          names.source(row.source),
          t(CAUSES[row.cause]),
          amount(row.sessions),
          `${money(row.stated)} ${row.currency}`,
          money(row.ours),
        ])}
      />
    </>
  );
}
