// The list beside a session. It has the search, filters and order of the tables.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Wording } from "../../src/base/languages.js";
import { grouped } from "../../src/base/words.js";
import { Path, Reading } from "../sessions/cells.js";
import { type Entry, timeOf } from "../sessions/entries.js";
import { FilterTags, NoMatch, Search } from "../sessions/filters.js";
import { useListing } from "../sessions/listing.js";
import { Badge } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import { hrefOf } from "./route.js";
import type { ViewProps } from "./view.js";

/** How many sessions are drawn on each side of the current one. */
const REACH = 100;

/** The list is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const item = (event.currentTarget as HTMLElement).parentElement;
  const next = event.key === "ArrowDown" ? item?.nextElementSibling : item?.previousElementSibling;
  next?.querySelector<HTMLElement>("a, button")?.focus();
}

function Summary({ entry }: { readonly entry: Entry }): JSX.Element {
  return (
    <>
      <span class="name" title={entry.name}>
        {entry.name}
      </span>
      <Path entry={entry} />
      <small class="row muted">
        {!entry.passed && <Badge state="fail" />}
        <Reading entry={entry} />
        <span>{entry.agent}</span>
        <span>{timeOf(entry.time)}</span>
      </small>
    </>
  );
}

export function SessionList({ catalogue, entries, place }: ViewProps): JSX.Element {
  const { selection, shown } = useListing(entries);
  const [reach, setReach] = useState(REACH);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [place.key, shown]);
  const current = shown.findIndex(({ key }) => key === place.key);
  const [start, end] = [Math.max(current - reach, 0), current + reach];
  const linkOf = ({ key }: Entry): string => hrefOf({ job: place.job, view: place.view, key });
  const step = (to: Entry | undefined, sign: string, label: Wording): JSX.Element => (
    <button
      type="button"
      aria-label={t(label)}
      title={t(label)}
      disabled={!to}
      onClick={() => to && location.assign(linkOf(to))}
    >
      {sign}
    </button>
  );
  const more = (
    <li>
      <button type="button" class="quiet" tabIndex={-1} onClick={() => setReach(reach + REACH)} onKeyDown={moveFocus}>
        {t({ en: "Show more", zh: "显示更多" })}
      </button>
    </li>
  );
  return (
    <nav class="session-list no-print" aria-label={t({ en: "Sessions", zh: "会话" })}>
      <div class="row">
        {step(shown[current - 1], "‹", { en: "Previous session", zh: "上一个会话" })}
        <span class="grow muted position">
          {current < 0 ? "–" : grouped(current + 1)} / {grouped(shown.length)}
        </span>
        {step(shown[current + 1], "›", { en: "Next session", zh: "下一个会话" })}
        <FilterTags selection={selection} catalogue={catalogue} />
        <Search text={selection.search} total={entries.length} />
      </div>
      {shown.length === 0 && <NoMatch />}
      <ul ref={list}>
        {start > 0 && more}
        {shown.slice(start, end).map((entry, index) => (
          <li key={entry.key}>
            <a
              href={linkOf(entry)}
              aria-current={entry.key === place.key ? "page" : undefined}
              tabIndex={start + index === Math.max(current, 0) ? 0 : -1}
              onKeyDown={moveFocus}
            >
              <Summary entry={entry} />
            </a>
          </li>
        ))}
        {end < shown.length && more}
      </ul>
    </nav>
  );
}
