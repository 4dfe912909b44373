// Keys that identify a message when a later span quotes it again.
import { canonicalJson } from "../../../base/json.js";
import { type Block, callsIn } from "../../../builder/parts.js";
import type { Quoted } from "./span.js";

export function textIn(content: string | readonly Block[] | undefined): string {
  if (typeof content !== "object") return content?.trim() ?? "";
  return content.map((part) => (part?.partType === "text" ? part.content?.trim() : "")).join("");
}

/** Equal for calls of one tool with the same arguments, in whatever order. */
export const signatureOf = (name: unknown, args: unknown): string => canonicalJson([name, args]);

/** A reply has a key for each call and one for its text, since a history may split it or drop its reasoning. */
export function keysOf(quoted: Quoted): string[] {
  if (quoted.role === "unknown") return quoted.isKey ? [] : [`unknown ${signatureOf(quoted.name, undefined)}`];
  if (quoted.role === "tool") {
    const { callId, content } = quoted.result;
    return [typeof callId === "string" && callId !== "" ? `answer ${callId}` : `result ${textIn(content)}`];
  }
  const calls = callsIn(quoted.parts).map(
    ({ callId, toolName, arguments: args }) => `call ${signatureOf(toolName, callId ?? args)}`,
  );
  const text = textIn(quoted.parts);
  return text === "" && calls.length > 0 ? calls : [...calls, `${quoted.role} ${text}`];
}
