// The content parts, calls and token counts that both generations write.
import { asObject, asObjects, asString, isAbsent, type JsonObject } from "../../base/json.js";
import { type Block, file, image, jsonCall, type PartDraft, reasoning, text } from "../../builder/parts.js";
import { CACHE_BESIDE } from "../../builder/usage/conventions.js";
import type { Usage } from "../../model/values.js";
import { openAiBlock } from "../shared/openai.js";
import { readUsage } from "../shared/usage.js";

export function blockOf(value: unknown): Block {
  if (typeof value === "string") return text(value);
  const part = asObject(value);
  switch (part.type) {
    case "think":
      return reasoning(part.think, part.encrypted);
    case "image_url":
      return image({ uri: asObject(part.imageUrl ?? part.image_url).url });
    case "audio_url":
    case "video_url":
      return file({ uri: asObject(part.audioUrl ?? part.videoUrl ?? part[part.type]).url });
    default:
      return openAiBlock(part);
  }
}

export function blocksOf(content: unknown): Block[] {
  if (isAbsent(content)) return [];
  return Array.isArray(content) ? content.map(blockOf) : [blockOf(content)];
}

export function firstText(content: unknown): string {
  return asString(content) ?? asString(asObjects(content)[0]?.text) ?? "";
}

/** The name and arguments lie under `function`, or since protocol 1.1 of Kimi Code beside the id. */
export function callOf(item: JsonObject): PartDraft {
  const invoked = asObject(item.function ?? item);
  return jsonCall(item.id, invoked.name, invoked.arguments);
}

export const usageOf = (value: unknown): Usage => readUsage(value, CACHE_BESIDE);
