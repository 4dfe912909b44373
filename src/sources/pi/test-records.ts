// Records in pi's format, for the tests of pi and of OpenClaw.
import type { JsonObject } from "../../base/json.js";

const timestamp = "2026-05-28T20:00:00.000Z";

export const usage = { input: 10, output: 2, cacheRead: 5, cacheWrite: 1 };

export function user(content: unknown, more: JsonObject = {}): JsonObject {
  return { role: "user", content, ...more };
}

export function reply(content: unknown, more: JsonObject = {}): JsonObject {
  return { role: "assistant", content, model: "m", usage, stopReason: "stop", ...more };
}

/** A header, then a chain of entries. An item with a role is a message, and any other an entry's own fields. */
export function log(items: readonly JsonObject[], header: JsonObject = {}): JsonObject[] {
  return [
    { type: "session", version: 3, id: "s", timestamp, ...header },
    ...items.map((item, index) => ({
      id: `e${index}`,
      parentId: index ? `e${index - 1}` : null,
      timestamp,
      ...(item.role ? { type: "message", message: item } : item),
    })),
  ];
}

/** The outline of the conversation that the samples of both hold. */
export const STOCK = [
  "human: 库存还有多少？",
  'model: 我先看文件。 | read({"path":"stock.csv"})',
  "tool: read gave tea,12",
  "model: 还有 12 盒茶。",
];
