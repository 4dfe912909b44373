// A list of Chat Completions messages or Responses items. The two share their plain messages, so one reader takes both.
import { asContent, asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { type Block, call, image, jsonCall } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Loc } from "../../model/values.js";
import { addChatMessage } from "../shared/chat-message.js";
import { isMalformedItem, responsesReply, responsesResult } from "../shared/responses.js";
import { otherFields } from "../shared/runs.js";

/** An item of the Responses API that is no message. */
export function isActionItem({ type, role }: JsonObject): boolean {
  return role === undefined && typeof type === "string" && /^(reasoning|mcp_\w+)$|_(call|output)$/.test(type);
}

/** What a built-in tool's item holds: its call, its result, or both. */
function builtIn(item: JsonObject): { parts?: Block[]; result?: Result } {
  const callId = item.call_id ?? item.id;
  const hosted = (name: string, args: unknown, output: unknown): ReturnType<typeof builtIn> => {
    const content = asContent(output);
    return content === undefined
      ? { parts: [call(callId, name, args, { expectsResult: false })] }
      : { parts: [call(callId, name, args)], result: { callId, content } };
  };
  switch (item.type) {
    case "mcp_call": {
      const content = asContent(item.error ?? item.output);
      const result = content === undefined ? undefined : { callId, content, isError: Boolean(item.error) };
      return { parts: [jsonCall(callId, item.name, item.arguments)], result };
    }
    case "file_search_call":
      return hosted("file_search", { queries: item.queries }, item.results);
    case "code_interpreter_call":
      return hosted("code_interpreter", { code: item.code }, item.outputs);
    case "computer_call":
      return { parts: [call(callId, "computer", item.action ?? item.actions)] };
    case "computer_call_output": {
      const { image_url, file_id } = asObject(item.output);
      return { result: { callId, content: [image({ uri: image_url ?? file_id })] } };
    }
    default:
      return { parts: responsesReply(item), result: responsesResult(item) };
  }
}

/** Whether an item is a whole message, where others are pieces of one reply. */
function standsAlone({ type, role, tool_calls, function_call }: JsonObject, inReply: boolean): boolean {
  if (role !== "assistant") return role !== undefined || (type ?? "message") === "message";
  return Boolean(tool_calls || function_call) || !(type === "message" || inReply);
}

export function readItems(session: SessionBuilder, items: Iterable<InputRecord>): void {
  const { main } = session;
  /** The key of the reply that the next item continues. */
  let key: string | undefined;
  const add = (item: JsonObject, loc: Loc): Fate => {
    if (standsAlone(item, key !== undefined)) {
      key = undefined;
      return addChatMessage(main, item, loc);
    }
    if (isMalformedItem(item)) return MALFORMED;
    if (item.type === "mcp_list_tools") {
      for (const tool of asObjects(item.tools))
        session.declareTool(loc, tool.name, tool.input_schema, tool.description);
      return MAPPED;
    }
    const { parts, result } = builtIn(item);
    if (parts) {
      key ??= String(main.messages.length);
      const attributes = item.role ? otherFields(item, ["type", "role", "content"]) : undefined;
      main.reply({ loc }, { key, parts, attributes });
    }
    if (result) {
      key = undefined;
      main.result({ loc }, result);
    }
    return parts || result ? MAPPED : unknown(item.type);
  };
  session.read(items, add);
}

/** The API lists items newest first unless it is asked otherwise. Only an output before its call proves that. */
export function isNewestFirst(items: readonly JsonObject[]): boolean {
  const paired = items.filter((item) => asName(item.call_id));
  const isOutput = ({ type }: JsonObject): boolean => asName(type)?.endsWith("_output") ?? false;
  const [first] = paired;
  return (
    first !== undefined && isOutput(first) && paired.some((item) => item.call_id === first.call_id && !isOutput(item))
  );
}
