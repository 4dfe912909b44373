// The keys of Anthropic's messages and blocks.
import { type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

const block = (needs: readonly string[], ...known: readonly string[]): KnownKeys =>
  messageKeys({ needs, known: ["type", "cache_control", ...known] });

const TEXT = block(["text"], "citations");
const CALL = block(["input"], "id", "name", "caller", "server_name");

export const ANTHROPIC_BLOCK = keysBy("type", {
  text: TEXT,
  thinking: block(["thinking"], "signature"),
  redacted_thinking: block(["data"]),
  tool_use: CALL,
  server_tool_use: CALL,
  mcp_tool_use: CALL,
  image: block(["source"]),
  document: block(["source"], "title", "context", "citations"),
  tool_result: messageKeys({
    needs: ["content"],
    known: ["type", "cache_control", "tool_use_id"],
    inside: { content: keysBy("type", { text: TEXT }) },
  }),
});

export const ANTHROPIC_MESSAGE = messageKeys({
  needs: ["content"],
  known: [
    "id",
    "type",
    "role",
    "model",
    "stop_reason",
    "stop_sequence",
    "stop_details",
    "usage",
    "container",
    "context_management",
  ],
  inside: { content: ANTHROPIC_BLOCK },
});
