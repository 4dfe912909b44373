// What a trace holds depends on how its program was instrumented, and not on its format alone.
import type { Capabilities } from "../../../model/document.js";
import type { Conversation, SpanMessage } from "./conversation.js";

const isBlank = ({ quoted }: SpanMessage): boolean => quoted.role === "assistant" && !quoted.parts.some(Boolean);

const holdsResult = ({ quoted, calls }: SpanMessage): boolean =>
  quoted.role === "tool" || calls.some(({ shown, run }) => shown ?? run);

/** The harness told the model of a call's outcome as if the user spoke. */
const reportsInProse = ({ entries }: Conversation): boolean =>
  entries.some(({ calls }, index) => calls.length > 0 && entries[index + 1]?.quoted.role === "user");

/** The capabilities that these conversations show their producer to lack. */
export function omissionsOf(all: readonly Conversation[]): Partial<Capabilities> {
  if (all.every(({ entries }) => entries.every(isBlank))) return { callsOnly: true, reasoning: false };
  const hasResults = all.some(({ entries, unpairedRuns }) => unpairedRuns.length > 0 || entries.some(holdsResult));
  return !hasResults && all.some(reportsInProse) ? { results: false } : {};
}
