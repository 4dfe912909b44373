import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../../src/base/words.js";
import type { SessionRow } from "../../src/server/api.js";
import { Badge, STATES } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import { hrefOf, type Place } from "./route.js";

const PAGE = 300;

function matches({ inspection: { input, session, source, verdict } }: SessionRow, query: string): boolean {
  return [input, session, source, t(STATES[verdict])].join(" ").toLowerCase().includes(query);
}

/** The list is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const item = (event.currentTarget as HTMLElement).parentElement;
  const next = event.key === "ArrowDown" ? item?.nextElementSibling : item?.previousElementSibling;
  next?.querySelector<HTMLElement>("a, button")?.focus();
}

function Summary({ inspection: { input, session, source, verdict } }: Pick<SessionRow, "inspection">): JSX.Element {
  const [name, folder] = input.split(/[\\/]/).reverse();
  return (
    <>
      <span class="place">
        {folder && <span class="muted clip folder">{folder}</span>}
        {folder && <span class="muted">/</span>}
        <span class="clip">{name}</span>
      </span>
      <span class="row">
        <Badge state={verdict} />
        <span class="muted clip grow">{[source, session].filter(Boolean).join(" · ")}</span>
      </span>
    </>
  );
}

interface Props {
  readonly sessions: readonly SessionRow[];
  readonly place: Place;
}

export function SessionList({ sessions, place }: Props): JSX.Element {
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [place.session]);
  const matching = [...sessions.entries()].filter(([, row]) => matches(row, query));
  const current = matching.findIndex(([index]) => index === place.session);
  const shown = Math.max(limit, Math.ceil((current + 1) / PAGE) * PAGE);
  const filterLabel = t({
    en: `Filter ${grouped(sessions.length)} sessions`,
    zh: `筛选 ${grouped(sessions.length)} 个会话`,
  });
  return (
    <nav class="session-list no-print" aria-label={t({ en: "Sessions", zh: "会话" })}>
      <input
        type="search"
        aria-label={filterLabel}
        placeholder={filterLabel}
        onInput={(event) => setQuery(event.currentTarget.value.trim().toLowerCase())}
      />
      {matching.length === 0 && (
        <p class="muted" role="status">
          {t({ en: "No session matches.", zh: "没有匹配的会话。" })}
        </p>
      )}
      <ul ref={list}>
        {matching.slice(0, shown).map(([, { key, inspection }], position) => (
          <li key={key}>
            <a
              href={hrefOf({ ...place, key, message: undefined })}
              aria-current={position === current ? "page" : undefined}
              tabIndex={position === Math.max(current, 0) ? 0 : -1}
              title={inspection.input}
              onKeyDown={moveFocus}
            >
              <Summary inspection={inspection} />
            </a>
          </li>
        ))}
        {matching.length > shown && (
          <li>
            <button type="button" class="quiet" onClick={() => setLimit(shown + PAGE)} onKeyDown={moveFocus}>
              {t({ en: "Show more", zh: "显示更多" })}
            </button>
          </li>
        )}
      </ul>
    </nav>
  );
}
