// A job's page: its last finished results, and above them what became of any later run.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { wordedCause } from "../../src/base/errors.js";
import type { Wording } from "../../src/base/languages.js";
import type { Catalogue, JobState, RunRequest } from "../../src/server/api.js";
import { request } from "./client.js";
import { LoadingOrError } from "./loading.js";
import { Results } from "./results.js";
import type { Route } from "./route.js";
import { FailedRun, RunChanges } from "./run-notices.js";
import { RunWatch } from "./run-watch.js";

function useTitle(name: string | undefined): void {
  useEffect(() => {
    if (name !== undefined) document.title = `${name} · trajkit`;
    return () => {
      document.title = "trajkit";
    };
  }, [name]);
}

export function JobPage({ catalogue, place }: { readonly catalogue: Catalogue; readonly place: Route }): JSX.Element {
  const [job, setJob] = useState<JobState>();
  const [error, setError] = useState<Wording>();
  const route = `jobs/${place.job}`;
  const attempt = (action: Promise<unknown>): void => {
    setError(undefined);
    action.catch((fault) => setError(wordedCause(fault)));
  };
  useEffect(() => attempt(request<JobState>(route).then(setJob)), [route]);
  useTitle(job?.name);
  if (!job) return <LoadingOrError error={error} />;
  const shown = job.status === "done" ? job : job.finished;
  // It names the run on show, so that nothing of a newer one is taken over unseen.
  const rerun = (changes: RunRequest): Promise<void> =>
    request<JobState>(`${route}/runs`, { from: shown?.run, ...changes }).then(setJob);
  const cancel = (): void =>
    attempt(
      shown
        ? request<JobState>(`${route}/runs/${job.run}`, undefined, "DELETE").then(setJob)
        : request(route, undefined, "DELETE").then(() => location.assign("#/")),
    );
  return (
    <>
      <div class={shown ? "run-notices no-print" : "first-run"}>
        {error && <LoadingOrError error={error} />}
        <RunWatch job={job} onChange={setJob} onCancel={cancel} />
        <FailedRun job={job} onClose={cancel} />
        {job.status === "done" && (
          <RunChanges key={job.run} job={job} catalogue={catalogue} onBack={(from) => attempt(rerun({ from }))} />
        )}
      </div>
      {shown && <Results catalogue={catalogue} job={shown} route={place} rerun={rerun} />}
    </>
  );
}
