// Content parts and token counts, which ATIF v1 and v2 write almost alike.
import { asContent, asObject, isAbsent, isObject } from "../../base/json.js";
import { type Block, file, image, reasoning, text, unknownBlock } from "../../builder/parts.js";
import type { Total } from "../../builder/usage/totals.js";
import { unlessZero } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import { textBlock } from "../shared/content.js";
import { asCost, billed, prefixed, readUsage } from "../shared/usage.js";
import { ownExtra } from "./extra.js";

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

/** A step's `metrics`. Exporters write zeros where they have no counts. */
export function usageOf(metrics: unknown): Usage | undefined {
  const usage = readUsage(metrics);
  if (!unlessZero(usage) && !usage.cacheReadTokens && !usage.cacheWriteTokens && !usage.webSearches) return undefined;
  const { estimated, incomplete } = ownExtra(asObject(metrics));
  const marks = { estimated: estimated === true || undefined, incomplete: incomplete === true || undefined };
  return billed({ ...usage, ...marks }, asObject(metrics).cost_usd);
}

/** A trajectory's `final_metrics`. */
export function totalOf(value: unknown): Total {
  const metrics = asObject(value);
  const totals = prefixed(metrics, "total_");
  const usage = usageOf({ ...totals, extra: prefixed(asObject(metrics.extra), "total_") });
  return { usage, cost: asCost(totals.cost_usd) };
}
