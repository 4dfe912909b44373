import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { JobState, SessionRow } from "../../src/server/api.js";
import { setHash } from "../ui/address.js";
import { useFetched } from "./client.js";
import { LoadingOrError } from "./loading.js";
import { hrefOf, type Route } from "./route.js";

function GoTo({ job, view }: Route): JSX.Element {
  useEffect(() => setHash(hrefOf({ job, view })), [job, view]);
  return <LoadingOrError />;
}

/** A whole session is there to be read. Of any other, the model says first what is wrong, or what it holds. */
function SingleSession({ job }: { readonly job: JobState }): JSX.Element {
  const { data, error } = useFetched<SessionRow[]>(`jobs/${job.id}/sessions`, job.run);
  if (!data) return <LoadingOrError error={error} />;
  const verdict = data[0]?.inspection.verdict;
  return <GoTo job={job.id} view={job.showsContent && verdict === "ok" ? "transcript" : "model"} />;
}

/** Leads from an address that names only the job to the view where its work is. */
export function FirstView({ job }: { readonly job: JobState }): JSX.Element {
  return job.sessions > 1 ? <GoTo job={job.id} view="quality" /> : <SingleSession job={job} />;
}
