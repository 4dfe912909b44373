// OpenAI's Chat Completions shapes, which many agents store as they are.
import {
  asArray,
  asNumber,
  asObject,
  asObjects,
  asString,
  isAbsent,
  isObject,
  type JsonObject,
} from "../../base/json.js";
import {
  type Block,
  call,
  file,
  image,
  jsonCall,
  type PartDraft,
  reasoning,
  text,
  unknownBlock,
} from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import { addCounts } from "../../model/usage.js";
import type { Loc, Usage } from "../../model/values.js";
import { anthropicBlock } from "./anthropic.js";
import { textBlock } from "./content.js";
import { reasoningBlock } from "./reasoning.js";
import { billed, readUsage } from "./usage.js";

const TICKS_PER_USD = 1e10;

/** OpenRouter's `cost`, which is only its own fee where the user brought a key, or xAI's in ticks. */
function costIn({ cost, is_byok, cost_details, cost_in_usd_ticks: ticks }: JsonObject): number | undefined {
  const upstream = is_byok === true ? asNumber(asObject(cost_details).upstream_inference_cost) : undefined;
  return addCounts(asNumber(cost), upstream) ?? (asNumber(ticks) ?? 0) / TICKS_PER_USD;
}

/** Opening a page, or looking in one, has no fee. */
export const isPaidSearch = ({ type, action }: JsonObject): boolean =>
  type === "web_search_call" && (asObject(action).type ?? "search") === "search";

/** What a whole response of Chat Completions or Responses used. */
export function responseUsage({ usage: counts, service_tier: tier, output }: JsonObject): Usage {
  const usage = billed(readUsage(counts), costIn(asObject(counts)), tier);
  const searches = asObjects(output).filter(isPaidSearch).length;
  return searches > 0 ? { ...usage, webSearches: usage.webSearches ?? searches } : usage;
}

function attachedFile({ filename, file_url, file_id, file_data }: JsonObject): PartDraft {
  const named = file({ uri: filename ?? file_url ?? file_id });
  const data = asString(file_data);
  if (!data) return named;
  return { ...file(data.startsWith("data:") ? { uri: data } : { base64: data }), uri: named.uri };
}

/** One content part of a Chat Completions message or a Responses item. */
export function openAiBlock(part: JsonObject): Block {
  switch (part.type) {
    case "text":
    case "input_text":
    case "output_text":
    case "tool_output":
      return textBlock(part);
    case "refusal":
      return text(part.refusal);
    case "thinking":
    case "redacted_thinking":
    case "think":
    case "thought":
    case "reasoning":
    case "reasoning_text":
      return reasoningBlock(part);
    case "image_url":
    case "input_image":
      return image({ uri: asObject(part.image_url).url ?? part.image_url ?? part.file_id });
    case "image":
      return isObject(part.source) ? anthropicBlock(part) : unknownBlock(part.type);
    case "input_audio":
      return file({ mediaType: "audio/*", base64: asObject(part.input_audio).data });
    case "file":
    case "input_file":
      return attachedFile(isObject(part.file) ? part.file : part);
    default:
      return unknownBlock(part.type);
  }
}

/** A message's `content`: a string, a list of parts, or nothing. */
export function openAiContent(content: unknown): Block[] {
  if (isAbsent(content)) return [];
  const parts = Array.isArray(content) ? asArray(content) : [content];
  return parts.map((part) => (typeof part === "string" ? text(part) : openAiBlock(asObject(part))));
}

/** A message's `thinking_blocks`, in which LiteLLM passes on Anthropic's reasoning. */
export function thinkingBlocks(blocks: unknown): Block[] {
  return asObjects(blocks).map((block) => reasoning(block.thinking, block.signature ?? block.data));
}

/** A message's `tool_calls`. */
export function openAiCalls(toolCalls: unknown): PartDraft[] {
  return asArray(toolCalls).map((item) => {
    const { id, custom, function: invoked } = asObject(item);
    if (isObject(custom)) return call(id, custom.name, custom.input);
    return jsonCall(id, asObject(invoked).name, asObject(invoked).arguments);
  });
}

/** A `tools` or `functions` list, nested as in Chat Completions or flat as in Responses. */
export function declareOpenAiTools(session: SessionBuilder, loc: Loc, tools: unknown): void {
  for (const entry of asObjects(tools)) {
    const tool = asObject(entry.function ?? entry.custom ?? entry);
    const schema = entry.type === "custom" ? { type: "string" } : tool.parameters;
    session.declareTool(loc, tool.name, schema, tool.description);
  }
}
