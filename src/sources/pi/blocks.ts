// The content blocks and token counts of pi's messages.
import { asArray, asObject, type JsonObject } from "../../base/json.js";
import { type Block, call, image, malformedCall, reasoning, text, unknownBlock } from "../../builder/parts.js";
import { CACHE_BESIDE } from "../../builder/usage/conventions.js";
import { unlessZero } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import { textBlock } from "../shared/content.js";
import { billed, readUsage } from "../shared/usage.js";

/** With OpenAI-style providers, the signature's place holds the name of the field that the reasoning came in. */
const FIELD_NAMES = new Set<unknown>(["reasoning", "reasoning_content", "reasoning_text"]);
const QUOTED_ARGUMENTS = "\n\nReceived arguments:\n";

function callOf({ id, name, arguments: args, argumentsError }: JsonObject, runs: boolean): Block {
  const details = runs ? undefined : { expectsResult: false };
  if (typeof argumentsError !== "string") return call(id, name, args, details);
  const start = argumentsError.indexOf(QUOTED_ARGUMENTS);
  const rawArguments = start < 0 ? undefined : argumentsError.slice(start + QUOTED_ARGUMENTS.length);
  return malformedCall(id, name, rawArguments, details);
}

function blockOf(block: JsonObject, callsRun: boolean): Block {
  switch (block.type) {
    case "text":
      return textBlock(block);
    case "thinking":
      return reasoning(block.thinking, FIELD_NAMES.has(block.thinkingSignature) ? undefined : block.thinkingSignature);
    case "toolCall":
      return callOf(block, callsRun);
    case "image":
      return image({ mediaType: block.mimeType, base64: block.data });
    default:
      return unknownBlock(block.type);
  }
}

/** The calls of a reply that failed or was aborted are never run. */
export function blocksOf({ content, stopReason }: JsonObject): Block[] {
  if (typeof content === "string") return [text(content)];
  const callsRun = stopReason !== "error" && stopReason !== "aborted";
  return asArray(content).map((block) => blockOf(asObject(block), callsRun));
}

/** Counts that are all zero mean that the provider reported none. */
export function usageOf(value: unknown): Usage | undefined {
  return billed(unlessZero(readUsage(value, CACHE_BESIDE)), asObject(asObject(value).cost).total);
}
