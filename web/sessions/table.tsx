// The table of sessions that the list and the quality view share, with its filters, ticks, pages and export.
import "./sessions.css";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useRef } from "preact/hooks";
import { grouped } from "../../src/base/words.js";
import { useRoute } from "../shell/route.js";
import type { ViewProps } from "../shell/view.js";
import { useParameter } from "../ui/address.js";
import { t } from "../ui/preferences.js";
import { ExportMenu } from "../views/export/index.js";
import type { Entry } from "./entries.js";
import { FilterTags, NoMatch, Search, StatusButtons } from "./filters.js";
import { type Column, Heading } from "./headings.js";
import type { Listing } from "./listing.js";
import { Pager } from "./pager.js";
import { useKeptScrolling } from "./scrolling.js";
import { useTicks } from "./ticks.js";

const PAGE_ROWS = 50;

interface TableProps {
  readonly view: ViewProps;
  readonly listing: Listing;
  readonly columns: readonly Column[];
  readonly rowClass?: string;
  /** What stands under a row that is open. */
  detailOf?(entry: Entry): ComponentChildren;
  /** Further controls, beside the export menu. */
  readonly children?: ComponentChildren;
}

export function SessionTable({ view, listing, columns, rowClass, detailOf, children }: TableProps): JSX.Element {
  const { catalogue, job, entries } = view;
  const { selection, shown } = listing;
  const top = useRef<HTMLElement>(null);
  useKeptScrolling(top, "tr[aria-current], tr.detail");
  const ticks = useTicks(job.id, entries);
  const [chosenPage, setPage] = useParameter("page");
  // Coming from a session, the table shows its row.
  const current = useRoute()?.key;
  const pages = Math.ceil(shown.length / PAGE_ROWS);
  const wanted =
    Number.parseInt(chosenPage ?? "", 10) || Math.ceil((shown.findIndex(({ key }) => key === current) + 1) / PAGE_ROWS);
  const page = Math.max(Math.min(wanted, pages), 1);
  const turnTo = (next: number): void => {
    setPage(String(next));
    top.current?.scrollIntoView();
  };
  const [ticked, all] = [ticks.entries.length, shown.length > 0 && shown.every(ticks.has)];
  const exported = (ticked > 0 ? ticks.entries : shown).map(({ position }) => position);
  return (
    <section class="card stack session-table" ref={top}>
      <div class="row">
        <h2>{t({ en: "Sessions", zh: "会话" })}</h2>
        <span class="muted" role="status">
          {shown.length < entries.length && `${grouped(shown.length)} / `}
          {grouped(entries.length)}
        </span>
        {ticked > 0 && (
          <button
            type="button"
            class="filter-tag"
            title={t({ en: "Clear the selection", zh: "取消选择" })}
            onClick={() => ticks.set(entries, false)}
          >
            {t({ en: `${grouped(ticked)} selected`, zh: `已选 ${grouped(ticked)} 个` })} ×
          </button>
        )}
        <span class="grow" />
        {children}
        <ExportMenu {...view} positions={exported} scope={ticked > 0 ? "selected" : "filtered"} />
      </div>
      <div class="row filters">
        <Search text={selection.search} total={entries.length} />
        <StatusButtons
          status={selection.status}
          hasUnchecked={entries.some(({ passed, unchecked }) => passed && unchecked.length > 0)}
        />
        <FilterTags selection={{ ...selection, status: undefined }} catalogue={catalogue} />
      </div>
      <table>
        <thead>
          <tr>
            <th scope="col" class="tick">
              <input
                type="checkbox"
                aria-label={t({ en: `Select all ${grouped(shown.length)}`, zh: `全选 ${grouped(shown.length)} 个` })}
                checked={all}
                indeterminate={!all && shown.some(ticks.has)}
                onChange={() => ticks.set(shown, !all)}
              />
            </th>
            {columns.map((column) => (
              <Heading key={column.key} column={column} sort={selection.sort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map((entry) => {
            const detail = detailOf?.(entry);
            return (
              <Fragment key={entry.key}>
                <tr class={rowClass} aria-current={entry.key === current || undefined}>
                  <td class="tick">
                    <input
                      type="checkbox"
                      aria-label={t({ en: `Select ${entry.path}`, zh: `选择 ${entry.path}` })}
                      checked={ticks.has(entry)}
                      onChange={() => ticks.set([entry], !ticks.has(entry))}
                    />
                  </td>
                  {columns.map(({ key, heading, cellOf }) => (
                    <td key={key} class={`by-${key}`} data-heading={t(heading)}>
                      {cellOf(entry)}
                    </td>
                  ))}
                </tr>
                {detail && (
                  <tr class="detail">
                    <td colSpan={columns.length + 1}>{detail}</td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
      {shown.length === 0 && <NoMatch />}
      <Pager page={page} pages={pages} onTurn={turnTo} />
    </section>
  );
}
