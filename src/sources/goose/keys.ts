// The keys of messages and blocks.
import { type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

const BESIDE = ["type", "id", "signature", "annotations", "metadata", "_meta"];
const block = (needs: string, inside?: KnownKeys): KnownKeys =>
  messageKeys({ needs: [needs], known: BESIDE, inside: inside && { [needs]: inside } });
const outcome = (value: KnownKeys): KnownKeys =>
  messageKeys({ needs: ["value", "error"], known: ["status"], inside: { value } });

const TEXT = block("text");
const REQUEST = block("toolCall", outcome(messageKeys({ needs: ["arguments"], tool: ["name"], known: ["_meta"] })));

/** MCP's result, or in older data one of its blocks. `structuredContent` repeats the blocks. */
const RESULT = keysBy(
  "type",
  { text: TEXT, image: block("data"), resource: block("resource") },
  messageKeys({
    needs: ["content"],
    known: ["structuredContent", "_meta"],
    inside: { content: keysBy("type", { text: TEXT }) },
  }),
);

export const MESSAGE = messageKeys({
  known: ["metadata"],
  inside: {
    content: keysBy("type", {
      text: TEXT,
      thinking: block("thinking"),
      reasoning: TEXT,
      toolRequest: REQUEST,
      frontendToolRequest: REQUEST,
      toolResponse: block("toolResult", outcome(RESULT)),
    }),
  },
});
