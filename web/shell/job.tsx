// A job's page: its last finished results, and above them what became of any later run.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Catalogue, JobState, RunRequest } from "../../src/server/api.js";
import { setHash } from "../ui/address.js";
import { useAttempt } from "../ui/attempt.js";
import { JobSettings } from "../views/settings/job-settings.js";
import { request } from "./client.js";
import { useDrop } from "./drop-zone.js";
import { FirstView } from "./first-view.js";
import { LoadingOrError } from "./loading.js";
import { handOver } from "./new-job.js";
import { Results } from "./results.js";
import { hrefOf, type Route } from "./route.js";
import { EncodingOffer, FailedRun, RunChanges } from "./run-notices.js";
import { RunWatch } from "./run-watch.js";

function useTitle(name: string | undefined): void {
  useEffect(() => {
    if (name !== undefined) document.title = `${name} · trajkit`;
    return () => {
      document.title = "trajkit";
    };
  }, [name]);
}

/** A session's key comes from its file's name, which another encoding changes. */
function useKeyReset(shown: JobState | undefined, route: Route | undefined): void {
  const before = useRef(shown);
  useLayoutEffect(() => {
    if (route && before.current && before.current.zipEncoding !== shown?.zipEncoding)
      setHash(hrefOf({ job: route.job, view: route.view }));
    before.current = shown;
  }, [shown]);
}

interface Props {
  readonly catalogue: Catalogue;
  readonly id: string;
  /** Absent while the address names the job alone. */
  readonly route?: Route;
}

export function JobPage({ catalogue, id, route: place }: Props): JSX.Element {
  const [job, setJob] = useState<JobState>();
  const [error, attempt] = useAttempt();
  const route = `jobs/${id}`;
  useEffect(() => attempt(request<JobState>(route).then(setJob)), [route]);
  useTitle(job?.name);
  useDrop(handOver);
  const shown = job?.status === "done" ? job : job?.finished;
  useKeyReset(shown, place);
  if (!job) return <LoadingOrError error={error} />;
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
      {shown && <JobSettings catalogue={catalogue} job={shown} rerun={rerun} />}
      <div class={shown ? "run-notices no-print" : "first-run"}>
        {error && <LoadingOrError error={error} />}
        <RunWatch job={job} onChange={setJob} onCancel={cancel} />
        {shown && <EncodingOffer job={shown} onChoose={(zipEncoding) => attempt(rerun({ zipEncoding }))} />}
        <FailedRun job={job} onClose={cancel} />
        {job.status === "done" && (
          <RunChanges key={job.run} job={job} catalogue={catalogue} onBack={(from) => attempt(rerun({ from }))} />
        )}
      </div>
      {shown &&
        (place ? <Results catalogue={catalogue} job={shown} route={place} rerun={rerun} /> : <FirstView job={shown} />)}
    </>
  );
}
