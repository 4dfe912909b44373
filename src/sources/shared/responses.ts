// The items of OpenAI's Responses API, apart from any envelope that an agent puts around them.
import { asContent, asNumber, asObject, asObjects, type JsonObject, lookUp } from "../../base/json.js";
import { type Block, call, image, jsonCall, reasoning, WITHHELD_REASONING } from "../../builder/parts.js";
import type { Outcome, Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Loc } from "../../model/values.js";
import { hasContent, textsIn } from "./content.js";
import { declareOpenAiTools, openAiContent } from "./openai.js";

/** The provider runs these itself, and writes no output item. */
const HOSTED = { expectsResult: false, byProvider: true } as const;

const paragraphsOf = (parts: unknown): string => textsIn(parts).join("\n\n");

/** What an item adds to a model's reply, or undefined if no model wrote it. */
export function responsesReply(item: JsonObject): Block[] | undefined {
  const id = item.call_id ?? item.id;
  switch (item.type ?? "message") {
    case "message":
      return item.role === "assistant" ? openAiContent(item.content) : undefined;
    case "reasoning":
      return [
        reasoning(paragraphsOf(item.content) || paragraphsOf(item.summary), item.encrypted_content) ??
          storedReasoning(item),
      ];
    case "function_call":
      return [jsonCall(id, item.name, item.arguments, namespaceOf(item))];
    case "custom_tool_call":
      return [call(id, item.name, item.input, namespaceOf(item))];
    case "local_shell_call":
      return [call(id, "local_shell", item.action)];
    case "shell_call":
      return [call(id, "shell", item.action)];
    case "apply_patch_call":
      return [call(id, "apply_patch", item.operation)];
    case "tool_search_call":
      return [jsonCall(id, "tool_search", item.arguments, { byProvider: item.execution === "server" || undefined })];
    case "program":
      return [call(id, "program", { code: item.code })];
    case "web_search_call":
      return [call(id, "web_search", item.action, HOSTED)];
    case "image_generation_call":
      return [
        call(id, "image_generation", { revised_prompt: item.revised_prompt }, HOSTED),
        typeof item.result === "string" ? image({ base64: item.result }) : undefined,
      ];
    default:
      return undefined;
  }
}

/** Whether the model said of a message that more is to follow. Earlier models do not say. */
export const isInterim = ({ phase }: JsonObject): boolean | undefined =>
  lookUp({ commentary: true, final_answer: false }, phase);

function namespaceOf({ namespace }: JsonObject): { attributes: JsonObject } | undefined {
  return typeof namespace === "string" ? { attributes: { namespace } } : undefined;
}

const FAILED = { completed: false, failed: true };

/** One call runs several commands. The first of them that failed decides. */
function shellOutcome(output: unknown): Outcome {
  const outcomes = asObjects(output).map(({ outcome }) => asObject(outcome));
  const ending = outcomes.find(({ type, exit_code }) => type === "timeout" || exit_code) ?? outcomes.at(-1);
  return ending?.type === "timeout" ? { isError: true } : { exitCode: asNumber(ending?.exit_code) };
}

/** The tool result that an item is, if it is one. */
export function responsesResult(item: JsonObject): Result | undefined {
  const { output } = item;
  const callId = item.call_id ?? item.id;
  switch (item.type) {
    case "function_call_output":
    case "custom_tool_call_output":
    case "local_shell_call_output":
      return { callId, content: Array.isArray(output) ? openAiContent(output) : asContent(output) };
    case "apply_patch_call_output":
      return { callId, content: asContent(output), isError: lookUp(FAILED, item.status) };
    case "shell_call_output":
      return { callId, content: asContent(output), ...shellOutcome(output) };
    case "program_output":
      return { callId, content: asContent(item.result) };
    case "tool_search_output":
      return { callId, content: asContent(item.tools) };
    default:
      return undefined;
  }
}

/** Whether an item lacks what its type requires. */
export function isMalformedItem(item: JsonObject): boolean {
  const { type, name, role, output } = item;
  if (type === "function_call" || type === "custom_tool_call") return typeof name !== "string";
  if (type === "function_call_output" || type === "custom_tool_call_output") return output === undefined;
  return type === "message" && (typeof role !== "string" || !hasContent(item));
}

/** A `tools` list, in which tools may be grouped by namespace. */
export function declareResponsesTools(session: SessionBuilder, loc: Loc, tools: unknown): void {
  const flat = asObjects(tools).flatMap((tool) => (tool.type === "namespace" ? asObjects(tool.tools) : [tool]));
  declareOpenAiTools(session, loc, flat);
}

/** An item that is only an id stands for reasoning that the provider keeps to itself. */
function storedReasoning({ id }: JsonObject): Block {
  return id ? WITHHELD_REASONING : undefined;
}
