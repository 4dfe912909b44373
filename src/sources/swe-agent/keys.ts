// The keys of a run, of its `history` and of its `trajectory`.
import { envelopeKeys, type KnownKeys, messageKeys } from "../../builder/known-keys.js";
import { liteLlmMessageKeys } from "../shared/litellm-keys.js";

export const RUN_KEYS = envelopeKeys({
  always: ["history", "trajectory"],
  known: ["info", "replay_config", "environment", "attempts"],
});

const ADDED = ["thought", "action", "agent", "message_type", "tool_call_ids", "cache_control", "tags"];
const MESSAGE = liteLlmMessageKeys(...ADDED);
/** Without native calls, `action` alone says what ran. It may be a single word. */
const INLINE_REPLY = messageKeys({
  always: ["content", "action"],
  known: ["role", "thinking_blocks", "reasoning_content", ...ADDED],
});

export const ENTRY_KEYS: KnownKeys = (entry) =>
  MESSAGE(entry) ??
  (entry.role === "assistant" && !entry.tool_calls && !entry.is_demo ? INLINE_REPLY(entry) : undefined);

/** `messages` and `query` hold the history so far. */
export const STEP_KEYS = messageKeys({
  always: ["action", "observation"],
  known: ["response", "thought", "state", "messages", "query", "extra_info", "tool_calls", "tool_call_ids"],
});
