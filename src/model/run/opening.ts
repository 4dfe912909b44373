// Whether a log holds the prompt that its run began with.
import type { Model } from "../document.js";
import { isCall } from "../messages.js";
import type { Message } from "../metamodel.js";
import type { ThreadView } from "./thread.js";

/** What it answers lies in another session, or was compacted away. */
function startsMidway(first: Message, { agent, trajectory }: ThreadView, { sessions: [session] }: Model): boolean {
  if (first.inherited || first.kept || agent?.origin === "subagent" || trajectory.auxiliary) return true;
  if (session?.lifecycle === "forked" || session?.lifecycle === "resumed") return true;
  return trajectory.compactionRecords.some(({ atSeq }) => atSeq <= first.seq);
}

/** A chat may open with a fixed line in the assistant's role, which shows no sign of a model call. */
function isGreeting({ model, usage, parts }: Message, { prompts: [prompt], replies: [, next] }: ThreadView): boolean {
  return prompt !== undefined && (!next || next.seq > prompt.seq) && !model && !usage && !parts.some(isCall);
}

/** The first reply, if the prompt that it answers is missing from a log that records prompts. */
export function unpromptedReply(thread: ThreadView, model: Model): Message | undefined {
  const {
    prompts: [prompt],
    replies: [first],
    capabilities,
  } = thread;
  if (!first || (prompt && prompt.seq < first.seq) || !capabilities.prompts || capabilities.callsOnly) return undefined;
  return startsMidway(first, thread, model) || isGreeting(first, thread) ? undefined : first;
}
