// A job that is done: its bar of views, and the view that the address names.
import type { JSX } from "preact";
import type { Wording } from "../../src/base/languages.js";
import type { SessionRow } from "../../src/server/api.js";
import { Badge } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import { ExportMenu } from "../views/export/index.js";
import { ModelView } from "../views/model/index.js";
import { QualityView } from "../views/quality/index.js";
import { TranscriptView } from "../views/transcript/index.js";
import { useFetched } from "./client.js";
import { Skips, Warnings } from "./job-notices.js";
import { LoadingOrError } from "./loading.js";
import { hrefOf, type Place, placeOf, type Route, VIEWS } from "./route.js";
import { SessionList } from "./session-list.js";
import type { ViewProps } from "./view.js";

const TABS: Readonly<Record<Place["view"], Wording & { readonly View: (props: ViewProps) => JSX.Element }>> = {
  model: { en: "Model", zh: "模型", View: ModelView },
  transcript: { en: "Transcript", zh: "对话", View: TranscriptView },
  quality: { en: "Quality", zh: "质检", View: QualityView },
};

const NO_SESSIONS = { en: "No sessions were found.", zh: "没有找到任何会话。" };
const NO_SUCH_SESSION = { en: "This job has no such session.", zh: "此任务中没有这个会话。" };

export function Results({
  route,
  ...props
}: Omit<ViewProps, "sessions" | "place"> & { readonly route: Route }): JSX.Element {
  const { job } = props;
  const { data: sessions, error } = useFetched<SessionRow[]>(`jobs/${job.id}/sessions`, job.run);
  if (!sessions) return <LoadingOrError error={error} />;
  const { View } = TABS[route.view];
  const place = placeOf(route, sessions);
  const listed = place && sessions.length > 1 && route.view !== "quality";
  return (
    <>
      <div class="job-bar row no-print">
        <h1 class="clip">{job.name}</h1>
        {job.source !== undefined && <Badge state="forced" />}
        <Skips skips={job.skips} />
        {place && route.view !== "quality" && (
          <ExportMenu {...props} sessions={sessions} place={place} positions={[place.session]} scope="session" />
        )}
        <nav class="tabs" aria-label={t({ en: "Views", zh: "视图" })}>
          {VIEWS.map((view) => (
            <a
              key={view}
              href={hrefOf({ job: job.id, view, key: place?.key })}
              aria-current={view === route.view ? "page" : undefined}
            >
              {t(TABS[view])}
            </a>
          ))}
        </nav>
      </div>
      <Warnings job={job} />
      <div class={listed ? "workspace listed" : "workspace"}>
        {listed && <SessionList sessions={sessions} place={place} />}
        <div class="view" key={`${route.view} ${place?.key}`}>
          {place ? (
            <View {...props} sessions={sessions} place={place} />
          ) : (
            <LoadingOrError error={t(sessions.length > 0 ? NO_SUCH_SESSION : NO_SESSIONS)} />
          )}
        </div>
      </div>
    </>
  );
}
