// Who asked, and how the model closed its answer.
import type { Capabilities } from "../../model/document.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { Thread } from "./subject.js";

/** A prompt and the last reply to it. A source that keeps no prompts gives one, with a reply alone. */
interface Exchange {
  prompt?: Message;
  lastReply?: Message;
}

export function isPrompt({ author, purpose }: Message): boolean {
  return author === "human" || purpose === "task";
}

export function exchangesOf({ messages, replies }: Thread): Exchange[] {
  const isReply = new Set(replies);
  const exchanges: Exchange[] = [];
  for (const message of messages) {
    if (isPrompt(message)) exchanges.push({ prompt: message });
    else if (isReply.has(message)) {
      const open = exchanges.at(-1);
      if (open) open.lastReply = message;
      else exchanges.push({ lastReply: message });
    }
  }
  return exchanges;
}

/** How agent frameworks hand in their answer. It serves for a source that names no finishing tools of its own. */
const USUAL_FINISHES = ["final_answer", "final_result"];

export function finishingTools({ tools }: Capabilities): readonly string[] {
  return tools?.finishes ?? USUAL_FINISHES;
}

export function isFinishingCall({ partType, toolName = "" }: Part, capabilities: Capabilities): boolean {
  return partType === "tool_use" && finishingTools(capabilities).includes(toolName);
}

/** What a reply says after its last call that awaits a result. Text before such a call only announces it. */
export function closingText({ parts }: Message): string {
  const lastCall = parts.findLastIndex(
    ({ partType, expectsResult }) => partType === "tool_use" && expectsResult !== false,
  );
  const texts = parts.slice(lastCall + 1).filter(({ partType }) => partType === "text");
  return texts
    .map(({ content }) => content ?? "")
    .join("\n")
    .trim();
}
