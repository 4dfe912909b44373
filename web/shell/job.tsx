import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { causeOf } from "../../src/base/errors.js";
import type { Wording } from "../../src/base/languages.js";
import { grouped } from "../../src/base/words.js";
import { reasonIn } from "../../src/input/skips.js";
import { describeMore } from "../../src/reports/qc-words.js";
import type { Catalogue, JobState, RunSettings, SessionRow } from "../../src/server/api.js";
import { Badge } from "../ui/badge.js";
import { currentLanguage, t } from "../ui/preferences.js";
import { ModelView } from "../views/model/index.js";
import { QualityView } from "../views/quality/index.js";
import { TranscriptView } from "../views/transcript/index.js";
import { request, useFetched } from "./client.js";
import { LoadingOrError } from "./loading.js";
import { ProgressCard } from "./progress-card.js";
import { hrefOf, type Place, VIEWS } from "./route.js";
import { SessionList } from "./session-list.js";
import type { ViewProps } from "./view.js";

const POLL_MS = 200;

const TABS: Readonly<Record<Place["view"], Wording & { readonly View: (props: ViewProps) => JSX.Element }>> = {
  model: { en: "Model", zh: "模型", View: ModelView },
  transcript: { en: "Transcript", zh: "对话", View: TranscriptView },
  quality: { en: "Quality", zh: "质检", View: QualityView },
};

const PHASES = { recognising: { en: "Recognising", zh: "识别中" }, reading: { en: "Reading", zh: "读取中" } } as const;

function Skips({ skips }: Pick<JobState, "skips">): JSX.Element | null {
  if (skips.length === 0) return null;
  return (
    <details class="skips muted">
      <summary>{t({ en: `${grouped(skips.length)} skipped`, zh: `已跳过 ${grouped(skips.length)} 项` })}</summary>
      <ul class="card">
        {skips.map((skip) => (
          <li key={skip.input + skip.reason}>
            {skip.input}: {reasonIn(skip, currentLanguage())}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** A batch of zips has one for each, and they all say the same. */
function Warnings({ warnings: [first, ...others] }: Pick<JobState, "warnings">): JSX.Element | null {
  if (first === undefined) return null;
  return (
    <div class="no-print">
      <p class="notice warn" role="status">
        {first} {others.length > 0 && `(${describeMore(others.length, currentLanguage())})`}
      </p>
    </div>
  );
}

function Results(props: Omit<ViewProps, "sessions">): JSX.Element {
  const { job, place } = props;
  const { data: sessions, error } = useFetched<SessionRow[]>(`jobs/${job.id}/sessions`, job.run);
  if (!sessions) return <LoadingOrError error={error} />;
  const { View } = TABS[place.view];
  const listed = sessions.length > 1 && place.view !== "quality";
  const within = { ...place, session: Math.min(place.session, sessions.length - 1) };
  return (
    <>
      <div class="job-bar row no-print">
        <h1 class="clip">{job.name}</h1>
        {job.source !== undefined && <Badge state="forced" />}
        <Skips skips={job.skips} />
        <nav class="tabs" aria-label={t({ en: "Views", zh: "视图" })}>
          {VIEWS.map((view) => (
            <a
              key={view}
              href={hrefOf({ ...within, view, message: undefined })}
              aria-current={view === place.view ? "page" : undefined}
            >
              {t(TABS[view])}
            </a>
          ))}
        </nav>
      </div>
      <Warnings warnings={job.warnings} />
      <div class={listed ? "workspace listed" : "workspace"}>
        {listed && <SessionList sessions={sessions} place={within} />}
        <div class="view" key={`${within.view} ${within.session}`}>
          {sessions.length > 0 ? (
            <View {...props} sessions={sessions} place={within} />
          ) : (
            <LoadingOrError error={t({ en: "No sessions were found.", zh: "没有找到任何会话。" })} />
          )}
        </div>
      </div>
    </>
  );
}

export function JobPage({ catalogue, place }: { readonly catalogue: Catalogue; readonly place: Place }): JSX.Element {
  const [job, setJob] = useState<JobState>();
  const [error, setError] = useState<string>();
  const route = `jobs/${place.job}`;
  useEffect(() => {
    if (job && job.status !== "running") return undefined;
    const poll = (): unknown => request<JobState>(route).then(setJob, (fault) => setError(causeOf(fault)));
    const timer = setTimeout(poll, job ? POLL_MS : 0);
    return () => clearTimeout(timer);
  }, [job, route]);
  useEffect(() => {
    if (job) document.title = `${job.name} · trajkit`;
    return () => {
      document.title = "trajkit";
    };
  }, [job?.name]);
  if (!job || error !== undefined || job.status === "failed") return <LoadingOrError error={error ?? job?.error} />;
  if (job.status === "running") {
    const { phase = "recognising", done = 0, total = 0 } = job.progress ?? {};
    const label = `${t(PHASES[phase])}${total > 0 ? ` ${grouped(done)} / ${grouped(total)}` : "…"}`;
    const cancel = (): unknown =>
      request(route, undefined, "DELETE").then(
        () => location.assign("#/"),
        (fault) => setError(causeOf(fault)),
      );
    return <ProgressCard label={label} share={total > 0 ? done / total : undefined} onCancel={cancel} />;
  }
  const rerun = async (settings: RunSettings): Promise<void> =>
    setJob(await request<JobState>(`${route}/runs`, settings));
  return <Results catalogue={catalogue} job={job} place={place} rerun={rerun} />;
}
