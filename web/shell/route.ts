// The page's addresses: `#/job/view/session/message?parameters`.
import type { SessionRow } from "../../src/server/api.js";
import { currentAddress, hashOf, type Query, useAddress } from "../ui/address.js";

export const VIEWS = ["sessions", "model", "transcript", "quality", "stats", "compare"] as const;

export interface Route {
  readonly job: string;
  readonly view: (typeof VIEWS)[number];
  /** The session's `key`, or its position. Without one, it is the first. */
  readonly key?: string;
  /** The id of the message to show in the transcript. */
  readonly message?: string;
}

/** A route whose session the job has. */
export interface Place extends Route {
  readonly key: string;
  /** The position in the job's list of sessions: the `:n` of the server's routes. */
  readonly session: number;
}

/** Parameters with this prefix choose and order a job's sessions. They follow every link within the job. */
export const LIST_PREFIX = "list.";

export function hrefOf({ job, view, key, message }: Route, parameters: Query = {}): string {
  const current = currentAddress();
  const kept = Object.entries(routeOf(current.path)?.job === job ? current.parameters : {}).filter(([name]) =>
    name.startsWith(LIST_PREFIX),
  );
  const steps = [job, view, key, key && message].flatMap((step) => (step ? [encodeURIComponent(step)] : []));
  return hashOf(`/${steps.join("/")}`, { ...Object.fromEntries(kept), ...parameters });
}

/** Undefined is the start page. */
function routeOf(path: string): Route | undefined {
  const [, job, name, key, message] = /^\/([\w-]+)\/(\w+)(?:\/([^/]+)(?:\/([\w.]+))?)?\/?$/.exec(path) ?? [];
  const view = VIEWS.find((known) => known === name);
  return job && view ? { job, view, key, message } : undefined;
}

export function useRoute(): Route | undefined {
  return routeOf(useAddress(() => currentAddress().path));
}

/** Undefined where the job has no such session. */
export function placeOf(route: Route, sessions: readonly SessionRow[]): Place | undefined {
  const { key: named = "0" } = route;
  const session = /^\d+$/.test(named) ? Number(named) : sessions.findIndex(({ key }) => key === named);
  const row = sessions[session];
  return row && { ...route, key: row.key, session };
}
