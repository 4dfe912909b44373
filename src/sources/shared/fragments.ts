// Logs that lack their start.
import type { Thread } from "../../builder/thread.js";

export const NO_START = "the file lacks its start, since its first record names a parent";
/** For logs with no header and no links, in which only the first message can show that the start is missing. */
export function checkOpening(thread: Thread): void {
  const first = thread.messages.find(({ role }) => role !== "system");
  if (first && first.role !== "user") thread.gap(first.loc, "no prompt comes before the first reply or result");
}
