import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { JobState, SessionRow } from "../../src/server/api.js";
import { setHash } from "../ui/address.js";
import { useFetched } from "./client.js";
import { LoadingOrError } from "./loading.js";
import { hrefOf, type Route } from "./route.js";

/** A session's subagents alone are as many sessions, and seldom more than this. */
const FEW = 100;

/** Where one fault is that of every session, such as a missing main file, the model says what to do about it. */
function viewFor({ showsContent }: JobState, rows: readonly SessionRow[]): Route["view"] {
  const faults = new Set(rows.map(({ inspection: { verdict, reasons } }) => verdict !== "ok" && reasons[0]?.message));
  if (faults.size === 1 && !faults.has(false)) return "model";
  if (rows.length > 1) return "quality";
  return showsContent ? "transcript" : "model";
}

/** Leads from an address that names only the job to the view where its work is. */
export function FirstView({ job }: { readonly job: JobState }): JSX.Element {
  const isMany = job.sessions > FEW;
  const { data: rows, error } = useFetched<SessionRow[]>(isMany ? undefined : `jobs/${job.id}/sessions`, job.run);
  const view = isMany ? "quality" : rows && viewFor(job, rows);
  useEffect(() => view && setHash(hrefOf({ job: job.id, view })), [job.id, view]);
  return <LoadingOrError error={error} />;
}
