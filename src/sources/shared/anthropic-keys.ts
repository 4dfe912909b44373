// The keys of Anthropic's messages and blocks.
import { type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { isResultBlock } from "./anthropic.js";

const block = (needs: readonly string[], ...known: readonly string[]): KnownKeys =>
  messageKeys({ needs, known: ["type", "cache_control", ...known] });

const TEXT = block(["text"], "citations");
const CALL = messageKeys({
  needs: ["input"],
  tool: ["name"],
  known: ["type", "cache_control", "id", "caller", "server_name", "toolset_name"],
});

const TEXTS = { content: keysBy("type", { text: TEXT }) };
const RESULT = messageKeys({
  needs: ["content"],
  known: ["type", "cache_control", "tool_use_id", "is_error", "status", "caller", "toolset_name"],
  inside: TEXTS,
});

/** Each tool that runs at the provider has a type of result of its own. */
const OTHER_BLOCK: KnownKeys = (given) => (isResultBlock(given) ? RESULT(given) : undefined);

export const ANTHROPIC_BLOCK = keysBy(
  "type",
  {
    text: TEXT,
    thinking: block(["thinking"], "signature"),
    redacted_thinking: block(["data"]),
    tool_use: CALL,
    server_tool_use: CALL,
    mcp_tool_use: CALL,
    image: block(["source"]),
    document: messageKeys({
      needs: ["source"],
      known: ["type", "cache_control", "title", "context", "citations"],
      inside: {
        source: messageKeys({
          needs: ["data", "content", "url", "file_id"],
          known: ["type", "media_type"],
          inside: TEXTS,
        }),
      },
    }),
    search_result: messageKeys({ needs: ["content"], known: ["type", "source", "title"], inside: TEXTS }),
    compaction: block(["content"], "encrypted_content", "signature", "tool_changes"),
    tool_result: RESULT,
  },
  OTHER_BLOCK,
);

export const MESSAGE_FIELDS = [
  ...["id", "type", "role", "model", "usage", "container", "context_management"],
  ...["stop_reason", "stop_sequence", "stop_details"],
];

/** A message, with the keys that its reader knows besides. */
export function anthropicMessageKeys(...known: readonly string[]): KnownKeys {
  return messageKeys({
    needs: ["content"],
    known: [...MESSAGE_FIELDS, ...known],
    inside: { content: ANTHROPIC_BLOCK },
  });
}
