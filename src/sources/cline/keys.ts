// The keys of messages and events. Blocks are Anthropic's, with more keys.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

/** `reasoning_details`, `details` and `summary` repeat a reply's reasoning in the provider's form. */
const BESIDE = ["type", "id", "call_id", "name", "signature", "cache_control", "reasoning_details"];
const block = (needs: readonly string[], ...known: readonly string[]): KnownKeys =>
  messageKeys({ needs, known: [...BESIDE, ...known] });

const TEXT = block(["text"], "citations");

const BLOCK = keysBy("type", {
  text: TEXT,
  thinking: block(["thinking"], "details", "summary"),
  reasoning: block(["text", "encrypted_content"], "summary"),
  tool_use: messageKeys({ needs: ["input"], tool: ["name"], known: BESIDE }),
  tool_result: messageKeys({
    needs: ["content"],
    known: [...BESIDE, "tool_use_id"],
    inside: { content: keysBy("type", { text: TEXT }) },
  }),
});

export const MESSAGE = messageKeys({
  known: ["modelInfo", "metadata", "reasoning_content", "reasoning_details"],
  inside: { content: BLOCK },
});

export const DOCUMENT = envelopeKeys({ needs: ["system_prompt"], known: ["messages", "origin"] });

export const COMPACTED = envelopeKeys({ inside: { messages: MESSAGE } });

export const DISPLAY_ROW = keysBy("say", { reasoning: envelopeKeys({ needs: ["text"] }) });

const EVENT_KEYS = [
  "type",
  "contentType",
  "agentId",
  "conversationId",
  "parentAgentId",
  "execution",
  "accumulated",
  "toolName",
  "toolCallId",
];
const event = (...needs: readonly string[]): KnownKeys => messageKeys({ needs, known: EVENT_KEYS });
const CALL = messageKeys({ needs: ["input"], tool: ["toolName"], known: EVENT_KEYS });
const content = (tool: KnownKeys): KnownKeys =>
  keysBy("contentType", { text: event("text"), reasoning: event("reasoning"), tool });

export const STREAM_RECORD = envelopeKeys({
  inside: {
    event: keysBy("type", { content_start: content(CALL), content_end: content(event("output", "error")) }),
  },
});
