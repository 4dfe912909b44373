// Input that is only a part of a run.
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";

/** For a subagent that is read without the session that started it. */
export function markLoneSubagent(session: SessionBuilder): void {
  session.main.origin = "subagent";
  session.lose("Trajectory", session.loc, "it is a subagent, and the session that started it is not in the input");
}

/** For logs with no header and no links, in which only the first message can show that the start is missing. */
export function checkOpening(thread: Thread): void {
  const first = thread.messages.find(({ role }) => role !== "system");
  if (first && first.role !== "user") thread.gap(first.loc, "no prompt comes before the first reply or result");
}
