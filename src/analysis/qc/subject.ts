// One session as the checks see it: what a person and the model really did.
import type { Inspection } from "../../inspect/reading.js";
import type { Model } from "../../model/document.js";
import type { Message, Part, Trajectory } from "../../model/metamodel.js";

export interface PartIn {
  readonly part: Part;
  readonly message: Message;
}

/** A trajectory without its rewound branches. What a fork inherited stays, since it is part of the run. */
export interface Thread {
  readonly trajectory: Trajectory;
  readonly messages: readonly Message[];
  /** What a model answered. A request that failed with nothing to show is no reply. */
  readonly replies: readonly Message[];
  readonly calls: readonly PartIn[];
  readonly results: readonly PartIn[];
}

export interface Subject {
  readonly inspection: Inspection;
  readonly model: Model;
  /** The model, turn and closure checks judge this one. */
  readonly main: Thread;
  /** The main thread, then the subagents. */
  readonly threads: readonly Thread[];
}

/** An error or an abort ended the reply. */
export const brokeOff = ({ stopReason }: Message): boolean => stopReason === "error" || stopReason === "aborted";

/** The result's call was refused or cancelled, so the tool did not do its work. */
export const wasStopped = (result: Part | undefined): boolean =>
  result?.failure === "refused" || result?.failure === "cancelled";

function isReply(message: Message): boolean {
  return message.author === "model" && (message.parts.length > 0 || !brokeOff(message));
}

function threadOf(trajectory: Trajectory): Thread {
  const messages = trajectory.messages.filter(({ abandoned }) => !abandoned);
  const calls: PartIn[] = [];
  const results: PartIn[] = [];
  for (const message of messages) {
    for (const part of message.parts) {
      if (part.partType === "tool_use") calls.push({ part, message });
      else if (part.partType === "tool_result") results.push({ part, message });
    }
  }
  return { trajectory, messages, replies: messages.filter(isReply), calls, results };
}

/** A model that has content has a trajectory. */
export function subjectOf(inspection: Inspection, model: Model): Subject {
  const threads = model.trajectories.map(threadOf);
  return { inspection, model, main: threads[0] as Thread, threads };
}

export function textOf({ parts }: Message): string {
  return parts.flatMap(({ partType, content }) => (partType === "text" ? (content ?? []) : [])).join("\n");
}

/** The place of a finding at a message, or at one of its parts. */
export function at(message: Message, part?: Part): { loc: Message["loc"]; messageId: string } {
  return { loc: (part ?? message).loc, messageId: message.id };
}

/** The last result of each call, by the call's `id`. */
export function resultsByCall({ results }: Thread): ReadonlyMap<string | undefined, Part> {
  return new Map(results.map(({ part }) => [part.call, part]));
}
