// How a run ends.
import { type Closure, closureOf } from "../../model/run/closure.js";
import type { Run } from "../../model/run/run.js";
import type { Call } from "../../model/run/thread.js";
import { operationsOf } from "./calls.js";

/** `unfinished`: the log stops while the agent is at work, or before it answers, and does not say why. */
export const ENDINGS = ["finished", "unfinished", "interrupted", "error", "limit", "unknown"] as const;
export type Ending = (typeof ENDINGS)[number];

const BY_END: Readonly<Record<Closure["end"], Ending>> = {
  closed: "finished",
  unrecorded: "unknown",
  interrupted: "interrupted",
  error: "error",
  limit: "limit",
  continued: "unknown",
  unfinished: "unfinished",
  unanswered: "unfinished",
  working: "unfinished",
  rejected: "unfinished",
  unapplied: "unfinished",
  silent: "unfinished",
};

/** In a generic format, only the command says that it submits the work. */
const endsRun = (call: Call): boolean =>
  !call.result?.part.failure && operationsOf(call).some(({ action }) => action === "finish");

export function endingOf({ liveThreads: [main] }: Run): Ending {
  const { end, lastReply } = closureOf(main);
  const last = main.calls.at(-1);
  if (end === "working" && last && last.message === lastReply && endsRun(last)) return "finished";
  // The user may have the last word, and end the conversation with it.
  return end === "unanswered" && main.replies.length > 0 && main.trajectory.turnEndReason === "completed"
    ? "finished"
    : BY_END[end];
}
