// A thread's stretches of live, inherited and abandoned messages.
import { groupBy } from "../../../src/base/collections.js";
import type { Message, Part, Trajectory } from "../../../src/model/metamodel.js";

function groupKindOf({ inherited, abandoned }: Message): "inherited" | "abandoned" | undefined {
  if (abandoned) return "abandoned";
  return inherited ? "inherited" : undefined;
}

interface Segment {
  readonly kind: ReturnType<typeof groupKindOf>;
  readonly messages: Message[];
}

export function segmentsOf(messages: readonly Message[]): Segment[] {
  const segments: Segment[] = [];
  for (const message of messages) {
    const [last, kind] = [segments.at(-1), groupKindOf(message)];
    if (last && last.kind === kind) last.messages.push(message);
    else segments.push({ kind, messages: [message] });
  }
  return segments;
}

/** The results that can stand beside their calls, by call. One on another branch stays where it happened. */
export function resultsByCall({ messages }: Trajectory): Map<string | undefined, Part[]> {
  const callers = new Map<string | undefined, Message>();
  const results: Part[] = [];
  for (const message of messages) {
    for (const part of message.parts) {
      if (part.partType === "tool_use") callers.set(part.id, message);
      const caller = callers.get(part.call);
      if (caller && groupKindOf(caller) === groupKindOf(message)) results.push(part);
    }
  }
  return groupBy(results, ({ call }) => call);
}
