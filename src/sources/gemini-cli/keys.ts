// The keys of the records that hold conversation.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { GEMINI_PART } from "../shared/gemini-keys.js";

const TOOL_CALL = messageKeys({
  needs: ["args"],
  tool: ["name"],
  known: ["id", "status", "timestamp", "agentId", "displayName", "description", "resultDisplay"],
  inside: { result: GEMINI_PART },
});

const MESSAGE = messageKeys({
  needs: ["content"],
  known: ["id", "timestamp", "type", "displayContent", "model", "tokens"],
  inside: {
    content: GEMINI_PART,
    thoughts: messageKeys({ needs: ["description"], known: ["subject", "timestamp"] }),
    toolCalls: TOOL_CALL,
  },
});

const UPDATE = {
  needs: ["content", "toolCalls"],
  known: ["id"],
  inside: {
    content: GEMINI_PART,
    toolCalls: messageKeys({ needs: ["result"], known: ["id"], inside: { result: GEMINI_PART } }),
  },
};

/** Of a header, or of a change to it. */
const FIELDS = envelopeKeys({ needs: ["messages"], known: ["summary", "directories", "memoryScratchpad"] });

const CHANGE = envelopeKeys({
  inside: {
    $set: FIELDS,
    $patch: messageKeys({
      ...UPDATE,
      needs: [...UPDATE.needs, "updates", "removeIds", "orderIds"],
      inside: { ...UPDATE.inside, updates: messageKeys(UPDATE) },
    }),
  },
});

export const SESSION_KEYS = keysBy("type", { user: MESSAGE, gemini: MESSAGE, error: MESSAGE }, (record) =>
  record.projectHash === undefined ? CHANGE(record) : FIELDS(record),
);

const line = (needs: readonly string[], ...known: readonly string[]): KnownKeys =>
  messageKeys({ needs, known: ["type", "timestamp", ...known] });

const ERROR = envelopeKeys({ inside: { error: messageKeys({ needs: ["message"], known: ["type"] }) } });
const RESULT = line(["output", "error"], "tool_id", "status");

export const STREAM_KEYS = keysBy("type", {
  message: line(["content"], "role"),
  tool_use: messageKeys({ needs: ["parameters"], tool: ["tool_name"], known: ["type", "timestamp", "tool_id"] }),
  tool_result: (record) => RESULT(record) ?? ERROR(record),
  error: line(["message"], "severity"),
  result: ERROR,
});
