// The URL's hash holds the current view, so that Back, reloading and links work.
import { useEffect, useState } from "preact/hooks";

export const VIEWS = ["model", "transcript", "quality"] as const;

export interface Place {
  readonly job: string;
  readonly view: (typeof VIEWS)[number];
  /** The position in the job's list of sessions. */
  readonly session: number;
  /** The id of the message to show in the transcript. */
  readonly message?: string;
}

export function hrefOf({ job, view, session, message }: Place): string {
  return `#/${[job, view, session, ...(message ? [message] : [])].map(encodeURIComponent).join("/")}`;
}

/** Undefined is the start page. */
function placeOf(hash: string): Place | undefined {
  const [, job, name, session, message] = /^#\/([\w-]+)\/(\w+)\/(\d+)(?:\/([\w.]+))?$/.exec(hash) ?? [];
  const view = VIEWS.find((known) => known === name);
  return job && view ? { job, view, session: Number(session), message } : undefined;
}

export function usePlace(): Place | undefined {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return placeOf(hash);
}
