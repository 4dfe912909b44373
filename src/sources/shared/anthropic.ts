// Anthropic's message shapes, which many agents store as they are.
import {
  asArray,
  asBoolean,
  asContent,
  asCount,
  asObject,
  asObjects,
  asString,
  type JsonObject,
} from "../../base/json.js";
import { type Block, call, file, image, reasoning, text, unknownBlock } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import { withParts } from "../../model/usage.js";
import type { Loc, Usage } from "../../model/values.js";
import { textBlock } from "./content.js";

/** `input_tokens` leaves out the cache. */
export function anthropicUsage(value: unknown): Usage {
  const usage = asObject(value);
  const cacheReadTokens = asCount(usage.cache_read_input_tokens);
  const cacheWriteTokens = asCount(usage.cache_creation_input_tokens);
  return {
    inputTokens: withParts(asCount(usage.input_tokens), cacheReadTokens, cacheWriteTokens),
    outputTokens: asCount(usage.output_tokens),
    cacheReadTokens,
    cacheWriteTokens,
    reasoningTokens: asCount(asObject(usage.output_tokens_details).thinking_tokens),
  };
}

/** Any block but a result. */
export function anthropicBlock(block: JsonObject): Block {
  const source = asObject(block.source);
  switch (block.type) {
    case "text":
      return textBlock(block);
    case "thinking":
      return typeof block.thinking === "string"
        ? reasoning(block.thinking, block.signature)
        : unknownBlock("thinking:no-thinking");
    case "redacted_thinking":
      return reasoning("", block.data);
    case "tool_use":
    case "server_tool_use":
    case "mcp_tool_use":
      return call(block.id, block.name, block.input);
    case "image":
      return image({ mediaType: source.media_type, base64: source.data, uri: source.url });
    case "document":
      return source.type === "text"
        ? file({ mediaType: source.media_type }, source.data)
        : file({ mediaType: source.media_type, base64: source.data, uri: source.url });
    default:
      return unknownBlock(block.type);
  }
}

const asBlock = (block: unknown): JsonObject =>
  typeof block === "string" ? { type: "text", text: block } : asObject(block);

/** A message's `content` as a list of blocks, whether it is one or a plain string. */
export function contentBlocks(content: unknown): JsonObject[] {
  return typeof content === "string" ? [asBlock(content)] : asArray(content).map(asBlock);
}

/** `tool_result`, and the results of tools that ran at the provider, such as `web_search_tool_result`. */
export function isResultBlock({ type }: JsonObject): boolean {
  return typeof type === "string" && type.endsWith("tool_result");
}

const PLAIN_RESULT_BLOCKS = new Set<unknown>(["text", "image", "document"]);

/** Structured content, such as search hits or references to tools, is kept as its JSON text. */
function resultBlock(block: JsonObject): Block {
  return PLAIN_RESULT_BLOCKS.has(block.type) ? anthropicBlock(block) : text(asContent(block));
}

export function anthropicResult(block: JsonObject): Result {
  const { content } = block;
  const errorType = asString(asObject(content).type)?.endsWith("_error") || undefined;
  return {
    callId: block.tool_use_id,
    content: Array.isArray(content) ? contentBlocks(content).map(resultBlock) : (asContent(content) ?? ""),
    isError: asBoolean(block.is_error) ?? errorType,
  };
}

export function declareAnthropicTools(session: SessionBuilder, loc: Loc, tools: unknown): void {
  for (const tool of asObjects(tools)) session.declareTool(loc, tool.name, tool.input_schema, tool.description);
}
