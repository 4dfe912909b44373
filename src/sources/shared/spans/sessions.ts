import type { SessionBuilder } from "../../../builder/session.js";
import type { ReadContext } from "../../contract.js";
import { runsOf, type Trace } from "./runs.js";
import { isTelling, PLUMBING, readTrace } from "./trace.js";

/** One session for each run. A trace of plumbing alone, such as a health check, is noise in its neighbour's ledger. */
export function* sessionsOf(traces: Iterable<Trace>, context: ReadContext): Iterable<SessionBuilder> {
  let session: SessionBuilder | undefined;
  for (const { loc, spans, fates } of runsOf(traces)) {
    const tells = spans.some(isTelling);
    if (tells && session?.id !== undefined) {
      yield session;
      session = undefined;
    }
    session ??= context.session(loc);
    if (tells) readTrace(session, spans);
    else for (const span of spans) session.account(span.loc, PLUMBING);
    for (const [place, fate] of fates) session.account(place, fate);
  }
  if (session) yield session;
}
