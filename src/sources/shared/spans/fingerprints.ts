// Digests of whole conversations, by which one trace is seen to quote another.
import { createHash } from "node:crypto";
import { callsIn } from "../../../builder/parts.js";
import { keysOf, signatureOf, textIn } from "./keys.js";
import type { Quoted } from "./span.js";

interface Fingerprints {
  /** The digest of the messages up to the end of each reply, with their number. The shortest is first. */
  readonly replies: ReadonlyMap<string, number>;
  /** How many characters were digested. */
  readonly size: number;
}

/** A reply is its calls and its text, since a history may split it, reorder its parts or drop its reasoning. */
export function fingerprintsOf(messages: readonly Quoted[]): Fingerprints {
  const hash = createHash("sha256");
  const replies = new Map<string, number>();
  let size = 0;
  let calls = "";
  let said = "";
  const digest = (text: string): void => {
    hash.update(`${text.length} ${text}`);
    size += text.length;
  };
  for (const [index, quoted] of messages.entries()) {
    if (quoted.role !== "assistant") {
      for (const key of keysOf(quoted)) digest(key);
      if (quoted.role === "tool") digest(textIn(quoted.result.content));
      continue;
    }
    for (const call of callsIn(quoted.parts)) calls += signatureOf([call.toolName, call.callId], call.arguments);
    said += textIn(quoted.parts);
    if (messages[index + 1]?.role === "assistant" || calls + said === "") continue;
    digest(`reply ${calls} ${said}`);
    replies.set(hash.copy().digest("base64"), index + 1);
    calls = "";
    said = "";
  }
  return { replies, size };
}
