// Counts what no row holds. A message may be in several rows, so this goes over the thread and not over them.

import { isMadeUp } from "../../model/messages.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { Run } from "../../model/run/run.js";
import type { ThreadView } from "../../model/run/thread.js";
import type { Omission } from "../omissions.js";
import type { WriteContext } from "../writer.js";
import { isEmpty } from "./conversation.js";
import { isInContext } from "./sent.js";

function omissionOf(part: Part): Omission | undefined {
  const { partType, content, signature, isError, failure } = part;
  if (part.sent === false) return undefined;
  if (partType === "image") return "images";
  if (partType === "file" && content === undefined) return "attached files";
  if (partType === "reasoning" && !content) return "blocks of withheld reasoning";
  if (signature !== undefined) return "reasoning signatures";
  return isError || failure ? "failure marks of results" : undefined;
}

function exclusionOf(message: Message): Omission {
  if (message.abandoned) return "messages on abandoned branches";
  return isMadeUp(message) ? "made-up replies" : "messages that the model was never sent";
}

function reportThread({ trajectory, replies }: ThreadView, { omit, untrained }: WriteContext): void {
  if (trajectory.auxiliary) {
    untrained("auxiliary", replies.length);
    return;
  }
  const isApplied = trajectory.messages.some(
    ({ droppedAt, parts }) => droppedAt || parts.some((part) => part.prunings),
  );
  for (const { semantics } of isApplied ? [] : trajectory.compactionRecords)
    if (semantics === "prune") omit("prunings that the log does not detail");
  const isReply = new Set(replies);
  for (const message of trajectory.messages) {
    if (isInContext(message)) {
      if (isReply.has(message) && isEmpty(message)) omit("empty replies");
      for (const what of message.parts.flatMap((part) => omissionOf(part) ?? [])) omit(what);
    } else if (isReply.has(message)) untrained("withdrawn");
    else omit(exclusionOf(message));
  }
}

export function reportOmissions({ model, threads }: Run, writing: WriteContext): void {
  const unknown = model.tools.filter(({ inputSchema }) => inputSchema === undefined);
  if (unknown.length > 0) writing.omit("tool schemas that were not recorded", unknown.length);
  for (const thread of threads) reportThread(thread, writing);
}
