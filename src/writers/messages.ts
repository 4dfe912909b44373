// What several formats read from a message alike.
import { textsOf } from "../model/messages.js";
import type { Message, Part } from "../model/metamodel.js";

export const paragraphs = (texts: readonly (string | undefined)[]): string => texts.filter(Boolean).join("\n\n");

/** Empty where the message has no part of that type. */
export const paragraphsOf = (message: Message, type: "text" | "reasoning" = "text"): string =>
  paragraphs(textsOf(message, type));

/** Gives each call the id that its source gave it, or the model's own where that is missing or already taken. */
export function uniqueCallIds(): (call: Part) => string {
  const taken = new Set<string>();
  return ({ id: own, callId }) => {
    const id = callId === undefined || taken.has(callId) ? own : callId;
    taken.add(id);
    return id;
  };
}
