// The keys that Hermes adds to a Chat Completions message, and those around its messages.
import { envelopeKeys, keysBy } from "../../builder/known-keys.js";
import { chatMessageKeys } from "../shared/openai-keys.js";

const MESSAGE = chatMessageKeys(
  ...["id", "session_id", "timestamp", "message_id", "platform_message_id", "mirror_source"],
  ...["tool_name", "finish_reason", "effect_disposition", "display_kind", "_tool_output_risk"],
  ...["api_content", "reasoning_details", "codex_reasoning_items", "codex_message_items"],
  // The reasoning and the calls again, in the order in which they came.
  "anthropic_content_blocks",
);

export const ROW = keysBy("role", { session_meta: envelopeKeys({}) }, MESSAGE);

export const SESSION = envelopeKeys({
  needs: ["system_prompt"],
  known: ["messages", "tools", "model_config", "preview"],
});
