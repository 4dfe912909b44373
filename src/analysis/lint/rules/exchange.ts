import type { JsonObject } from "../../../base/json.js";

/** A call and its successful result, for a rule's examples. */
export const exchange = (id: string, name: string, args: JsonObject, content: string): JsonObject[] => [
  { type: "tool_call", call_id: id, name, args },
  { type: "tool_result", call_id: id, status: "ok", content },
];
