// Content parts and token counts, which ATIF v1 and v2 write almost alike.
import { asContent, asCount, asObject, isAbsent, isObject, type JsonObject } from "../../base/json.js";
import { type Block, file, image, reasoning, text, unknownBlock } from "../../builder/parts.js";
import { addCounts, withParts } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import { textBlock } from "../shared/content.js";

export function blockOf(part: unknown): Block {
  if (typeof part === "string") return text(part);
  const block = asObject(part);
  const { media_type: mediaType, path, uri = path } = asObject(block.source);
  switch (block.type) {
    case "text":
      return textBlock(block);
    case "reasoning":
      return reasoning(asObject(block.reasoning).text, asObject(block.reasoning).signature);
    case "data":
      return text(asContent(block.data));
    case "image":
      return image({ mediaType, uri });
    case "audio":
    case "video":
    case "document":
      return file({ mediaType, uri });
    default:
      return unknownBlock(block.type);
  }
}

export function blocksOf(content: unknown): Block[] {
  if (Array.isArray(content)) return content.map(blockOf).filter(Boolean);
  return isObject(content) ? [blockOf(content)] : [text(asContent(content))].filter(Boolean);
}

export const isListOrAbsent = (value: unknown): boolean => isAbsent(value) || Array.isArray(value);

/** Each count's name in v2, then in v1, then those that exporters use in `extra`. */
const COUNT_NAMES = {
  input: ["input_tokens", "prompt_tokens"],
  output: ["output_tokens", "completion_tokens"],
  cacheRead: ["cache_read_tokens", "cached_tokens", "cache_read_input_tokens"],
  cacheWrite: [
    "cache_write_tokens",
    "cache_write_input_tokens",
    "cache_creation_input_tokens",
    "cache_creation_tokens",
  ],
  reasoning: ["reasoning_tokens", "reasoning_output_tokens", "thoughts_tokens"],
} as const;

function countIn(holders: readonly JsonObject[], names: readonly string[], prefix: string): number | undefined {
  for (const holder of holders) {
    for (const name of names) {
      const count = asCount(holder[prefix + name]);
      if (count !== undefined) return count;
    }
  }
  return undefined;
}

/** A step's `metrics`, or with the prefix `total_` a trajectory's `final_metrics`. */
export function usageOf(metrics: unknown, prefix: "" | "total_" = ""): Usage | undefined {
  if (!isObject(metrics)) return undefined;
  const holders = [metrics, asObject(metrics.extra)];
  const count = (kind: keyof typeof COUNT_NAMES): number | undefined => countIn(holders, COUNT_NAMES[kind], prefix);
  const [input, outputTokens] = [count("input"), count("output")];
  const [cacheReadTokens, cacheWriteTokens] = [count("cacheRead"), count("cacheWrite")];
  const cache = addCounts(cacheReadTokens, cacheWriteTokens) ?? 0;
  // All zeros cannot be a real model call: exporters write zeros where they have no counts.
  if (!input && !outputTokens && !cache) return undefined;
  // A prompt that is smaller than its cached part was counted without it.
  const inputTokens = withParts(input, cache > (input ?? 0) ? cache : undefined);
  return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, reasoningTokens: count("reasoning") };
}
