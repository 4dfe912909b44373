// What several formats read from a message alike.
import type { Message, Part } from "../model/metamodel.js";

export const paragraphs = (texts: readonly (string | undefined)[]): string => texts.filter(Boolean).join("\n\n");

/** Empty where the message has no part of that type. */
export function textOf({ parts }: Message, type: "text" | "reasoning" = "text"): string {
  return paragraphs(parts.filter(({ partType }) => partType === type).map(({ content }) => content));
}

/** A reply that the agent program wrote in the model's name. */
export const isMadeUp = ({ role, author }: Message): boolean => role === "assistant" && author !== "model";

/** Gives each call the id that its source gave it, or the model's own where that is missing or already taken. */
export function uniqueCallIds(): (call: Part) => string {
  const taken = new Set<string>();
  return ({ id: own, callId }) => {
    const id = callId === undefined || taken.has(callId) ? own : callId;
    taken.add(id);
    return id;
  };
}
