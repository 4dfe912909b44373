// One Chat Completions message that no agent has wrapped or marked.
import { asArray, asContent, asName, asObject, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { jsonCall, reasoning, text } from "../../builder/parts.js";
import type { Thread } from "../../builder/thread.js";
import type { Loc } from "../../model/values.js";
import { hasContent } from "./content.js";
import { openAiCalls, openAiContent } from "./openai.js";
import { keepingFields } from "./runs.js";

const ROLES = new Set<unknown>(["system", "developer", "user", "assistant", "tool", "function"]);
const REPLY_FIELDS = ["tool_calls", "function_call", "refusal", "reasoning_content", "reasoning"];
const USED_FIELDS = ["role", "content", "tool_call_id"];

/** Whether the role is known, and the message has what that role requires. */
export function isChatMessage(message: JsonObject): boolean {
  const { role, content } = message;
  if (!ROLES.has(role)) return false;
  if (role === "tool" || role === "function") return content !== undefined;
  if (hasContent(message)) return true;
  return role === "assistant" && (content === null || (!content && REPLY_FIELDS.some((key) => message[key])));
}

function addReply(thread: Thread, message: JsonObject, loc: Loc): Fate {
  const toolCalls = unwrapJson(message.tool_calls || []);
  const older = message.function_call || undefined;
  // Chat templates leave out the `function` around a call's name and arguments.
  const calls = openAiCalls(asArray(toolCalls).map((item) => ({ function: item, ...asObject(item) })));
  if (isObject(older)) calls.push(jsonCall(undefined, older.name, older.arguments));
  const thought = reasoning(asName(message.reasoning_content) ?? asContent(message.reasoning));
  const { parts } = thread.reply(
    { loc },
    { parts: [thought, ...openAiContent(message.content), text(message.refusal), ...calls] },
  );
  for (const part of parts) if (part.partType === "tool_use") part.callId ??= part.id;
  const whole = Array.isArray(toolCalls) && (!older || isObject(older)) && calls.every(({ toolName }) => toolName);
  return whole ? MAPPED : MALFORMED;
}

function addMessage(thread: Thread, message: JsonObject, loc: Loc): Fate {
  const { role, content } = message;
  if (!isChatMessage(message)) return ROLES.has(role) ? MALFORMED : unknown(role, "role");
  if (role === "assistant") return addReply(thread, message, loc);
  if (role === "user") thread.prompt({ loc }, openAiContent(content));
  else if (role === "system" || role === "developer") thread.system({ loc }, openAiContent(content));
  else {
    // Data sets also keep a tool's output as the JSON value that it was.
    const isParts = Array.isArray(content) && content.length > 0 && content.every(isContentPart);
    const output = isParts ? openAiContent(content) : (asContent(content) ?? "");
    thread.result({ loc }, { callId: message.tool_call_id, toolName: message.name, content: output });
  }
  return MAPPED;
}

function isContentPart(part: unknown): boolean {
  return /^((in|out)put_\w+|text|image|image_url|file)$/.test(asName(asObject(part).type) ?? "");
}

export function addChatMessage(thread: Thread, message: JsonObject, loc: Loc): Fate {
  const { role } = message;
  const ofRole = role === "assistant" ? REPLY_FIELDS : role === "tool" || role === "function" ? ["name"] : [];
  return keepingFields(thread, message, [...USED_FIELDS, ...ofRole], () => addMessage(thread, message, loc));
}
