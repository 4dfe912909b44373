import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { causeOf } from "../../src/base/errors.js";
import { grouped } from "../../src/base/words.js";
import type { Catalogue, JobState, RunSettings } from "../../src/server/api.js";
import { t } from "../ui/preferences.js";
import { request } from "./client.js";
import { LoadingOrError } from "./loading.js";
import { ProgressCard } from "./progress-card.js";
import { Results } from "./results.js";
import type { Route } from "./route.js";

const POLL_MS = 200;

const PHASES = { recognising: { en: "Recognising", zh: "识别中" }, reading: { en: "Reading", zh: "读取中" } } as const;

export function JobPage({ catalogue, place }: { readonly catalogue: Catalogue; readonly place: Route }): JSX.Element {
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
  return <Results catalogue={catalogue} job={job} route={place} rerun={rerun} />;
}
