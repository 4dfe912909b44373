// Anthropic's message shapes, which many agents store as they are.
import {
  asArray,
  asBoolean,
  asContent,
  asName,
  asNumber,
  asObject,
  asObjects,
  asString,
  type JsonObject,
  lookUp,
} from "../../base/json.js";
import { type Block, call, file, image, type PartDraft, reasoning, text, unknownBlock } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { CACHE_BESIDE } from "../../builder/usage/conventions.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc, Usage } from "../../model/values.js";
import { messageText, textBlock } from "./content.js";
import { readUsage } from "./usage.js";

export const COMPACTED_ELSEWHERE = {
  en: "the messages before this compaction are not in the input",
  zh: "这次压缩之前的消息不在输入中",
};

/** `input_tokens` leaves out the cache. */
export const anthropicUsage = (value: unknown): Usage => readUsage(value, CACHE_BESIDE);

function mediaOf({ media_type, data, url, file_id }: JsonObject): Parameters<typeof file>[0] {
  return { mediaType: media_type, base64: data, uri: url ?? file_id };
}

function documentBlock({ title, context }: JsonObject, source: JsonObject): PartDraft {
  const isText = source.type === "text" || source.type === "content";
  const part = isText
    ? file({ mediaType: source.media_type }, source.data ?? messageText(source))
    : file(mediaOf(source));
  return title || context ? { ...part, attributes: { title, context } } : part;
}

/** Any block but a result or a compaction. */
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
      return call(block.id, block.name, block.input);
    case "server_tool_use":
    case "mcp_tool_use":
      return call(block.id, block.name, block.input, { byProvider: true });
    case "image":
      return image(mediaOf(source));
    case "document":
      return documentBlock(block, source);
    case "search_result":
      return { ...file({ uri: block.source }, messageText(block)), attributes: { title: block.title } };
    case "container_upload":
      return file({ uri: block.file_id });
    // These say which model goes on, or which tools it has, and hold no conversation.
    case "fallback":
    case "tool_addition":
    case "tool_removal":
    case "mcp_tool_listing":
      return undefined;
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
  const { type, return_code } = asObject(content);
  const hasFailed = block.status === "failed" || asString(type)?.endsWith("_error") || undefined;
  return {
    callId: block.tool_use_id,
    content: Array.isArray(content) ? contentBlocks(content).map(resultBlock) : (asContent(content) ?? ""),
    isError: asBoolean(block.is_error) ?? hasFailed,
    exitCode: asNumber(return_code),
  };
}

/** A `compaction` block. One with no summary changed nothing, and the provider ignores it. */
export function addAnthropicCompaction(thread: Thread, at: At, { content }: JsonObject): void {
  const summary = asName(content);
  if (summary === undefined) return;
  const isFirst = thread.messages.findLast(({ role }) => role !== "system") === undefined;
  const lost = isFirst ? COMPACTED_ELSEWHERE : undefined;
  thread.compaction(at, { semantics: "summary", medium: "inline", summary, lost });
}

const SIDE_CALLS = { compaction: "compaction", advisor_message: "other" } as const;

/** The model calls in `usage.iterations` whose tokens a response's own counts leave out. Each line of `reply` repeats them. */
export function addAnthropicSideCalls(thread: Thread, at: At, { usage, model }: JsonObject, reply?: Message): void {
  const { iterations } = asObject(usage);
  if (!Array.isArray(iterations)) return;
  iterations.forEach((value: unknown, index) => {
    const iteration = asObject(value);
    const purpose = lookUp(SIDE_CALLS, iteration.type);
    if (!purpose) return;
    const key = reply && `${reply.id} ${index}`;
    thread.sideCall(at, purpose, anthropicUsage(iteration), asName(iteration.model ?? model), key);
  });
}

export function declareAnthropicTools(session: SessionBuilder, loc: Loc, tools: unknown): void {
  for (const tool of asObjects(tools)) session.declareTool(loc, tool.name, tool.input_schema, tool.description);
}
