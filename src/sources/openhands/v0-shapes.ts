// The vocabulary of V0 events, and the parts that a single event yields.
import { asArray, asBoolean, asContent, asName, asObject, type JsonObject } from "../../base/json.js";
import type { Block } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { Reply } from "../../builder/thread.js";
import type { Trajectory } from "../../model/metamodel.js";
import { openAiCalls, openAiContent, openAiUsage } from "../shared/openai.js";
import { exitCodeOf, reasoningOf } from "./blocks.js";

const TOOLS = ["run", "run_ipython", "read", "write", "edit", "browse", "think", "delegate", "task_tracking"];
const PLAN_EDITS = ["add_task", "modify_task"];
export const ENDINGS = new Set(["finish", "reject"]);
export const CALLS = new Set([...TOOLS, ...ENDINGS, ...PLAN_EDITS, "browse_interactive", "call_tool_mcp", "kill"]);
export const RESULTS = new Set([...TOOLS, "error", "success", "user_rejected", "mcp", "download"]);
export const NOISE = new Set(["null", "change_agent_state", "agent_state_changed", "recall", "condensation_request"]);
export const STATE_ENDS = new Map<unknown, Trajectory["turnEndReason"]>([
  ["error", "error"],
  ["stopped", "interrupted"],
]);

const UNANSWERED = new Set<unknown>([...ENDINGS, ...PLAN_EDITS]);

export function callDetails(name: unknown): { expectsResult: false } | undefined {
  return UNANSWERED.has(name) ? { expectsResult: false } : undefined;
}

/** The completion has the arguments as the model wrote them. An action has only the harness's form. */
export function completionReply(response: JsonObject): Reply & { readonly parts: readonly Block[] } {
  const choice = asObject(asArray(response.choices)[0]);
  const message = asObject(choice.message);
  const calls = openAiCalls(message.tool_calls).map((part) => ({ ...part, ...callDetails(part.toolName) }));
  return {
    model: asName(response.model),
    usage: openAiUsage(response.usage),
    // Calls that were parsed out of text leave the provider's `stop`, though the turn goes on.
    stopReason: calls.length > 0 && choice.finish_reason === "stop" ? "tool-use" : choice.finish_reason,
    parts: [...reasoningOf(message), ...openAiContent(message.content), ...calls],
  };
}

export function resultOf({ observation, content, extras, success }: JsonObject): Result {
  const details = asObject(extras);
  const refused = observation === "user_rejected";
  const succeeded = observation === "error" || refused ? false : asBoolean(success);
  return {
    content: asName(details.formatted_output_and_error) ?? asName(content) ?? asContent(details.outputs) ?? "",
    isError: succeeded === undefined ? asBoolean(details.error) : !succeeded,
    failure: refused ? "refused" : undefined,
    exitCode: exitCodeOf(details),
  };
}
