// The keys of the records that hold conversation.
import { isObject } from "../../base/json.js";
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { ANTHROPIC_BLOCK, MESSAGE_FIELDS } from "../shared/anthropic-keys.js";
import { DROPPED } from "./records.js";

/** The sieve may have blanked a block's `content`, so an empty one is judged as if it held text. */
const BLOCK: KnownKeys = (block) =>
  ANTHROPIC_BLOCK(block.content === "" && block.type !== "tool_result" ? { ...block, content: "-" } : block);

const API_MESSAGE = messageKeys({ needs: ["content"], known: MESSAGE_FIELDS, inside: { content: BLOCK } });

const MESSAGE: KnownKeys = ({ message }) => (isObject(message) ? API_MESSAGE(message) : undefined);

export const STREAM_KEYS = keysBy("type", {
  user: MESSAGE,
  assistant: MESSAGE,
  system: keysBy("subtype", { local_command_output: envelopeKeys({ needs: ["content"] }) }),
});

const ATTACHMENT = keysBy("type", {
  queued_command: envelopeKeys({ needs: ["prompt"], inside: { prompt: ANTHROPIC_BLOCK } }),
  hook_additional_context: envelopeKeys({ needs: ["content"] }),
  prompt_snapshot: envelopeKeys({ needs: ["systemPrompt"], known: ["tools"] }),
});

const OTHER_RECORD = keysBy("type", {
  attachment: envelopeKeys({
    needs: ["rendered"],
    // The sieve drops these, so they must not count without it.
    known: DROPPED,
    inside: {
      attachment: ATTACHMENT,
      rendered: messageKeys({ needs: ["content"], inside: { content: ANTHROPIC_BLOCK } }),
    },
  }),
  system: keysBy("subtype", { local_command: envelopeKeys({ needs: ["content"], known: DROPPED }) }),
  "queue-operation": keysBy("operation", { enqueue: envelopeKeys({ needs: ["content"], known: DROPPED }) }),
  progress: envelopeKeys({
    inside: {
      data: keysBy("type", {
        agent_progress: envelopeKeys({
          needs: ["message"],
          known: ["prompt", "output", "fullOutput"],
          inside: { message: MESSAGE },
        }),
      }),
    },
  }),
});

/** Most records are messages, and are spared the look-up. */
export const TRANSCRIPT_KEYS: KnownKeys = (record) =>
  record.type === "assistant" || record.type === "user" ? MESSAGE(record) : OTHER_RECORD(record);
