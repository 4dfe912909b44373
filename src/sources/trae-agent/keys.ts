// The keys of a run's model calls and steps. The recorder writes null for most of what it lacks.
import { messageKeys } from "../../builder/known-keys.js";

const CALL = messageKeys({ always: ["arguments"], tool: ["name"], known: ["call_id", "id"] });
const RESULT = messageKeys({ always: ["result", "error"], known: ["call_id", "name", "id"] });
const MESSAGE = messageKeys({
  needs: ["content", "tool_call", "tool_result"],
  known: ["role"],
  inside: { tool_call: CALL, tool_result: RESULT },
});
const RESPONSE = messageKeys({
  always: ["content", "tool_calls"],
  known: ["model", "finish_reason", "usage"],
  inside: { tool_calls: CALL },
});

export const INTERACTION_KEYS = messageKeys({ inside: { input_messages: MESSAGE, response: RESPONSE } });

/** A `reflection` is among the next call's input, and `lakeview_summary` is for the person. */
export const STEP_KEYS = messageKeys({
  known: ["reflection", "error", "lakeview_summary"],
  inside: { llm_messages: MESSAGE, llm_response: RESPONSE, tool_calls: CALL, tool_results: RESULT },
});
