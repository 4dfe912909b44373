// Blocks, results and token counts, in the shapes of every format version.
import { asArray, asBoolean, asCount, asName, asObject, asString, type JsonObject, lookUp } from "../../base/json.js";
import { type Block, file, image, jsonCall, reasoning, text, unknownBlock } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import { CACHE_BESIDE } from "../../builder/usage/conventions.js";
import type { Usage } from "../../model/values.js";
import { readUsage } from "../shared/usage.js";

const FAILURES: Readonly<Record<string, Result["failure"]>> = {
  ABORTED: "cancelled",
  ABORTED_BEFORE_DISPATCH: "cancelled",
  TOOL_NOT_STARTED: "cancelled",
  TOOL_OUTCOME_UNKNOWN: "cancelled",
};

const SPILLED = /\(Omitted \d+ bytes\. Full formatted result stored at: /;

function blockOf(value: unknown): Block {
  const block = asObject(value);
  switch (block.type) {
    case "text":
      return text(block.text);
    case "reasoning":
      return reasoning(block.text);
    case "tool-call":
      return jsonCall(block.id, block.name, block.arguments);
    case "image":
    case "file": {
      const { mediaType, bytes, name } = asObject(block.attachment);
      return { ...(block.type === "image" ? image : file)({ mediaType, uri: name }), byteSize: asCount(bytes) };
    }
    default:
      return unknownBlock(block.type);
  }
}

export const blocksOf = (content: unknown): Block[] => asArray(content).map(blockOf);

/** `inputTokens` leaves out the cache. */
export const usageOf = (value: unknown): Usage => readUsage(value, CACHE_BESIDE);

/** The result is the message in format 4, the message's one block before that, and the event's data at first. */
export function resultOf(data: JsonObject): Result | undefined {
  const message = asObject(data.message ?? data);
  const first = asObject(asArray(message.content)[0]);
  const body = first.type === "tool-result" ? first : message;
  const callId = asName(body.toolCallId ?? body.callId);
  if (callId === undefined || !Array.isArray(body.content)) return undefined;
  const code = asName(asObject(data.error).code);
  return {
    callId,
    content: blocksOf(body.content),
    isError: asBoolean(body.isError),
    truncated: SPILLED.test(asString(asObject(body.content.at(-1)).text)?.slice(-1000) ?? ""),
    failure: lookUp(FAILURES, code),
    attributes: code === undefined ? undefined : { code },
  };
}
