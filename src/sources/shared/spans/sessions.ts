import type { SessionBuilder } from "../../../builder/session.js";
import type { ReadContext } from "../../contract.js";
import { runsOf, type Trace } from "./runs.js";
import { hasAgentData, NOISE_SPAN, readTrace } from "./trace.js";

/** One session for each run. A trace with no agent data, such as a health check, is noise in a neighbour's ledger. */
export function* sessionsOf(traces: Iterable<Trace>, context: ReadContext): Iterable<SessionBuilder> {
  let session: SessionBuilder | undefined;
  for (const { loc, spans, fates } of runsOf(traces)) {
    const hasData = spans.some(hasAgentData);
    if (hasData && session?.id !== undefined) {
      yield session;
      session = undefined;
    }
    session ??= context.session(loc);
    if (hasData) readTrace(session, spans);
    else for (const span of spans) session.account(span.loc, NOISE_SPAN);
    for (const [place, fate] of fates) session.account(place, fate);
  }
  if (session) yield session;
}
