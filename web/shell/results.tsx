// A job that is done: its bar of views, and the view that the address names.
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Wording } from "../../src/base/languages.js";
import type { SessionRow, Titles } from "../../src/server/api.js";
import { entriesOf } from "../sessions/entries.js";
import { Badge } from "../ui/badge.js";
import { currentLanguage, t } from "../ui/preferences.js";
import { CompareView } from "../views/compare/index.js";
import { ExportMenu } from "../views/export/index.js";
import { ModelView } from "../views/model/index.js";
import { QualityView } from "../views/quality/index.js";
import { SessionsView } from "../views/sessions/index.js";
import { StatsView } from "../views/stats/index.js";
import { TranscriptView } from "../views/transcript/index.js";
import { useFetched } from "./client.js";
import { Skips, Warnings } from "./job-notices.js";
import { LoadingOrError } from "./loading.js";
import { rememberJob } from "./opened-jobs.js";
import { hrefOf, type Place, placeOf, type Route, VIEWS } from "./route.js";
import { SessionList } from "./session-list.js";
import type { ViewProps } from "./view.js";

interface Tab extends Wording {
  readonly View: (props: ViewProps) => JSX.Element;
  /** It shows one session, and not the batch. */
  readonly ofSession?: true;
}

const TABS: Readonly<Record<Place["view"], Tab>> = {
  sessions: { en: "Sessions", zh: "会话", View: SessionsView },
  model: { en: "Model", zh: "模型", View: ModelView, ofSession: true },
  transcript: { en: "Transcript", zh: "对话", View: TranscriptView, ofSession: true },
  quality: { en: "Quality", zh: "质检", View: QualityView },
  stats: { en: "Statistics", zh: "统计", View: StatsView },
  compare: { en: "Compare", zh: "对比", View: CompareView },
};

const NO_SESSIONS = { en: "No sessions were found.", zh: "没有找到任何会话。" };
const NO_SUCH_SESSION = { en: "This job has no such session.", zh: "此任务中没有这个会话。" };

export function Results({
  route,
  ...given
}: Pick<ViewProps, "catalogue" | "job" | "rerun"> & { readonly route: Route }): JSX.Element {
  const { catalogue, job } = given;
  const { data: sessions, error } = useFetched<SessionRow[]>(`jobs/${job.id}/sessions`, job.run);
  const { data: titles, error: titlesError } = useFetched<Titles>(`jobs/${job.id}/titles`, job.run);
  const entries = useMemo(
    () => sessions && titles && entriesOf(sessions, titles, catalogue.sources),
    [sessions, titles, currentLanguage()],
  );
  const place = sessions && placeOf(route, sessions);
  useEffect(() => rememberJob(job.id), [job.id]);
  if (!sessions || !entries) return <LoadingOrError error={error ?? titlesError} />;
  const { view } = route;
  const { View, ofSession } = TABS[view];
  const props = place && { ...given, sessions, entries, place };
  const listed = props && ofSession && sessions.length > 1;
  return (
    <>
      <div class="job-bar row no-print">
        <h1 class="clip">{job.name}</h1>
        {job.source !== undefined && <Badge state="forced" />}
        <Skips skips={job.skips} />
        {props && ofSession && <ExportMenu {...props} positions={[place.session]} scope="session" />}
        <nav class="tabs" aria-label={t({ en: "Views", zh: "视图" })}>
          {VIEWS.map((name) => (
            <a
              key={name}
              href={hrefOf({ job: job.id, view: name, key: route.key && place?.key })}
              aria-current={name === view ? "page" : undefined}
            >
              {t(TABS[name])}
            </a>
          ))}
        </nav>
      </div>
      <Warnings job={job} />
      <div class={listed ? "workspace listed" : "workspace"}>
        {listed && <SessionList {...props} />}
        <div class="view" key={`${view} ${place?.key}`}>
          {props ? <View {...props} /> : <LoadingOrError error={sessions.length > 0 ? NO_SUCH_SESSION : NO_SESSIONS} />}
        </div>
      </div>
    </>
  );
}
