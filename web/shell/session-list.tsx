import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { grouped } from "../../src/base/words.js";
import type { SessionRow } from "../../src/server/api.js";
import { Badge, STATES } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import { hrefOf, type Place } from "./route.js";

const PAGE = 300;

export function SessionList({
  sessions,
  place,
}: {
  readonly sessions: readonly SessionRow[];
  readonly place: Place;
}): JSX.Element {
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState(place.session + PAGE);
  const matching = [...sessions.entries()].filter(
    ([
      ,
      {
        inspection: { input, session, source, verdict },
      },
    ]) => `${input} ${session} ${source} ${t(STATES[verdict])}`.toLowerCase().includes(query.toLowerCase()),
  );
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
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <ul>
        {matching.slice(0, shown).map(([index, { inspection }]) => (
          <li key={index}>
            <a
              href={hrefOf({ ...place, session: index, message: undefined })}
              aria-current={index === place.session ? "page" : undefined}
              title={inspection.input}
            >
              <span class="clip">{inspection.input.split("/").at(-1)}</span>
              <span class="row">
                <Badge state={inspection.verdict} />
                <span class="muted clip grow">
                  {[inspection.source, inspection.session].filter(Boolean).join(" · ")}
                </span>
              </span>
            </a>
          </li>
        ))}
        {matching.length > shown && (
          <li>
            <button type="button" class="quiet" onClick={() => setShown(shown + PAGE)}>
              {t({ en: "Show more", zh: "显示更多" })}
            </button>
          </li>
        )}
      </ul>
    </nav>
  );
}
