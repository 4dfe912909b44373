import type { JSX } from "preact";
import { grouped } from "../../../src/base/words.js";
import { money } from "../../../src/reports/stats-words.js";
import { GateResult, Path, Reading } from "../../sessions/cells.js";
import { type Entry, timeOf, viewOf } from "../../sessions/entries.js";
import type { Column } from "../../sessions/headings.js";
import { useListing } from "../../sessions/listing.js";
import { isKnownOfAny, outcomeOf } from "../../sessions/selection.js";
import { SessionTable } from "../../sessions/table.js";
import { hrefOf } from "../../shell/route.js";
import type { ViewProps } from "../../shell/view.js";
import { Badge } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";

function costOf({ cost }: Entry): string | undefined {
  return cost && `${cost.estimated ? "≈" : ""}${money(cost.amount)}${cost.complete ? "" : "+"}`;
}

function outcomeCell(entry: Entry): JSX.Element | false {
  const outcome = outcomeOf(entry);
  return outcome !== "unknown" && <Badge state={outcome} />;
}

const columnsOf = (job: string): Column[] => [
  {
    key: "title",
    heading: { en: "Title or first prompt", zh: "标题或首条指令" },
    cellOf: (entry) => (
      <>
        <a class="name" href={hrefOf({ job, view: viewOf(entry), key: entry.key })} title={entry.name}>
          {entry.name}
        </a>
        <Path entry={entry} />
      </>
    ),
  },
  { key: "date", heading: { en: "Date", zh: "日期" }, descends: true, cellOf: ({ time }) => timeOf(time) },
  {
    key: "agent",
    heading: { en: "Agent", zh: "智能体" },
    cellOf: (entry) => (
      <>
        {entry.agent} <Reading entry={entry} />
      </>
    ),
  },
  { key: "model", heading: { en: "Model", zh: "模型" }, cellOf: ({ models }) => models.join(", ") },
  { key: "outcome", heading: { en: "Outcome", zh: "评测结果" }, cellOf: outcomeCell },
  { key: "cost", heading: { en: "Cost (USD)", zh: "费用（美元）" }, descends: true, cellOf: costOf },
  { key: "result", heading: { en: "Quality", zh: "质检" }, cellOf: (entry) => <GateResult entry={entry} /> },
  {
    key: "findings",
    heading: { en: "Findings", zh: "规则问题" },
    descends: true,
    cellOf: ({ lintFindings }) => lintFindings !== null && grouped(lintFindings),
  },
];

export function SessionsView(props: ViewProps): JSX.Element {
  const { job, entries } = props;
  const columns = columnsOf(job.id).filter(({ key }) => isKnownOfAny(entries, key));
  return (
    <div class="stack">
      <SessionTable view={props} listing={useListing(entries)} columns={columns} />
      <p class="muted">
        {t({
          en: "In a cost, ≈ marks an estimate by the price list, and + a sum that lacks some calls. What is unknown is blank.",
          zh: "费用中，≈ 表示按价目表估算，+ 表示有调用未计入、实际更高。未知的值留空。",
        })}{" "}
        {!job.showsContent &&
          t({
            en: "Titles are hidden. Start the server with --show-content to see them.",
            zh: "标题已隐藏，用 --show-content 启动服务即可查看。",
          })}
      </p>
    </div>
  );
}
