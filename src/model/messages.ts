// What a single message or part is. Each of these questions is answered here alone.
import type { Message, Part } from "./metamodel.js";

/** A person's request, or the task that a subagent was given. */
export const isPrompt = ({ author, purpose }: Message): boolean => author === "human" || purpose === "task";

/** A prompt, or the user's command to the agent program. */
export const isRequest = (message: Message): boolean => isPrompt(message) || message.purpose === "command";

/** A reply that the agent program wrote in the model's name. */
export const isMadeUp = ({ role, author }: Message): boolean => role === "assistant" && author !== "model";

/** It was part of the model's context. A notice on the screen was not. */
export const wasSent = (message: Message): boolean => message.sent ?? !isMadeUp(message);

/** An error or an abort ended the reply. */
export const brokeOff = ({ stopReason }: Message): boolean => stopReason === "error" || stopReason === "aborted";

/** The result's call was refused or cancelled, so the tool did not do its work. */
export const wasStopped = (result: Part | undefined): boolean =>
  result?.failure === "refused" || result?.failure === "cancelled";

/** Why a result is not a success, by either of its marks. */
export const failureOf = ({ failure, isError }: Part): Part["failure"] => failure ?? (isError ? "failed" : undefined);

export const isCall = ({ partType }: Part): boolean => partType === "tool_use";

/** What its latest pruning left of a block, or else its content. */
export const currentText = (part: Part): string | undefined => (part.prunings?.at(-1) ?? part).content;

export function partsOf({ parts }: Message, type: Part["partType"]): Part[] {
  return parts.filter(({ partType }) => partType === type);
}

export function textsOf(message: Message, type: "text" | "reasoning"): string[] {
  return partsOf(message, type).flatMap(({ content }) => content ?? []);
}

/** Its text blocks, a line each. */
export const textOf = (message: Message): string => textsOf(message, "text").join("\n");

/** In milliseconds, or NaN. A time with no zone is taken for UTC, so that the machine's zone does not count. */
export const timeOf = (message: Message | undefined): number =>
  Date.parse(message?.timestamp?.replace(/(T[\d:.]+)$/, "$1Z") ?? "");
