import type { Catalogue, JobState, RunSettings, SessionRow } from "../../src/server/api.js";
import type { Entry } from "../sessions/entries.js";
import type { Place } from "./route.js";

/** What every view is given. The job is done, and has at least one session. */
export interface ViewProps {
  readonly catalogue: Catalogue;
  readonly job: JobState;
  readonly sessions: readonly SessionRow[];
  /** The same sessions, with their titles and names. */
  readonly entries: readonly Entry[];
  readonly place: Place;
  /** Reads the job's input again. It rejects with the server's message if the settings are refused. */
  rerun(settings: RunSettings): Promise<void>;
}
