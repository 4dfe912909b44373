// The keys of a step.
import type { JsonObject } from "../../base/json.js";
import { type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { isFilled } from "../shared/filled.js";

const step = (needs: readonly string[], ...known: readonly string[]): KnownKeys =>
  messageKeys({ needs, known: ["type", "meta", "source", ...known] });

const CALL = step(["args", "raw_text", "args_unavailable"], "call_id", "name", "schema");

/** Empty `args` may stand in for arguments that the step holds only as text. */
function strayRawText(call: JsonObject): string | undefined {
  if (isFilled(call.args) || isFilled(call.raw_text)) return undefined;
  return Object.entries(call).find(([, value]) => typeof value === "string" && /^\{\s*"/.test(value))?.[0];
}

export const STEP_KEYS = keysBy("type", {
  message: step(["content"], "role"),
  tool_call: (call) => CALL(call) ?? strayRawText(call),
  tool_result: step(["content", "error"], "call_id", "name", "status", "http_status"),
});
