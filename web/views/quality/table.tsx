import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { SessionResult } from "../../../src/analysis/qc/result.js";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { t } from "../../ui/preferences.js";
import { ResultRow } from "./result-row.js";
import { type Column, rowsOf, type Selection, selected } from "./selection.js";

const PAGE_ROWS = 50;

const HEADINGS: readonly (readonly [Column, Wording])[] = [
  ["result", { en: "Result", zh: "结果" }],
  ["input", { en: "Input", zh: "输入" }],
  ["source", { en: "Source", zh: "来源" }],
  ["failures", { en: "Failed checks", zh: "未通过项" }],
  ["warnings", { en: "Warnings", zh: "警告项" }],
];

const STATUSES: readonly (readonly [Selection["status"], Wording])[] = [
  [undefined, { en: "All", zh: "全部" }],
  ["fail", { en: "Failed", zh: "不通过" }],
  ["warn", { en: "With warnings", zh: "有警告" }],
  ["pass", { en: "Passed", zh: "通过" }],
];

interface TableProps {
  readonly results: readonly SessionResult[];
  readonly job: string;
  readonly selection: Selection;
  /** A printout cannot be paged through, so it gets every row. */
  readonly printing: boolean;
  titleOf(id: string): string;
  select(change: Partial<Selection>): void;
}

function Filters({ selection, select, titleOf }: TableProps): JSX.Element {
  const label = t({ en: "Filter by input, source or model", zh: "按输入、来源或模型筛选" });
  return (
    <div class="row qc-filters">
      {selection.check && (
        <button
          type="button"
          class="qc-tag"
          title={t({ en: "Remove this filter", zh: "取消此筛选" })}
          onClick={() => select({ check: undefined, page: 0 })}
        >
          {titleOf(selection.check)} ×
        </button>
      )}
      {STATUSES.map(([status, words]) => (
        <button
          key={words.en}
          type="button"
          class="quiet"
          aria-pressed={status === selection.status}
          onClick={() => select({ status, page: 0 })}
        >
          {t(words)}
        </button>
      ))}
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={selection.query}
        onInput={(event) => select({ query: event.currentTarget.value, page: 0 })}
      />
    </div>
  );
}

export function Table(props: TableProps): JSX.Element {
  const { results, job, selection, printing, titleOf, select } = props;
  const { query, status, check, column, reversed, page, opened } = selection;
  const top = useRef<HTMLElement>(null);
  const all = useMemo(() => rowsOf(results), [results]);
  const rows = useMemo(() => selected(all, selection), [all, query, status, check, column, reversed]);
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const turnTo = (next: number): void => {
    select({ page: next });
    top.current?.scrollIntoView();
  };
  const toggle = (index: number): void =>
    select({ opened: opened.includes(index) ? opened.filter((other) => other !== index) : [...opened, index] });
  return (
    <section class="card stack qc-results" ref={top}>
      <div class="row">
        <h2>{t({ en: "Sessions", zh: "会话" })}</h2>
        <span class="grow muted" role="status">
          {rows.length < all.length && `${grouped(rows.length)} / `}
          {grouped(all.length)}
        </span>
        <Filters {...props} />
      </div>
      <table>
        <thead>
          <tr>
            {HEADINGS.map(([name, heading]) => (
              <th key={name} aria-sort={name === column ? (reversed ? "descending" : "ascending") : undefined}>
                <button
                  type="button"
                  class="qc-sort"
                  onClick={() => select({ column: name, reversed: name === column && !reversed, page: 0 })}
                >
                  {t(heading)}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(printing ? rows : rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)).map((row) => (
            <ResultRow
              key={row.index}
              row={row}
              job={job}
              open={opened.includes(row.index)}
              titleOf={titleOf}
              onToggle={() => toggle(row.index)}
            />
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p class="muted">{t({ en: "No session matches.", zh: "没有符合条件的会话。" })}</p>}
      {pages > 1 && (
        <nav class="row qc-pager no-print" aria-label={t({ en: "Pages", zh: "分页" })}>
          <button type="button" disabled={page === 0} onClick={() => turnTo(page - 1)}>
            {t({ en: "Previous", zh: "上一页" })}
          </button>
          {t({ en: `Page ${page + 1} of ${pages}`, zh: `第 ${page + 1} 页，共 ${pages} 页` })}
          <button type="button" disabled={page + 1 === pages} onClick={() => turnTo(page + 1)}>
            {t({ en: "Next", zh: "下一页" })}
          </button>
        </nav>
      )}
    </section>
  );
}
