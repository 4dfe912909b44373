// A list of Chat Completions messages or Responses items. The two share their plain messages, so one reader takes both.
import { asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, unknown } from "../../builder/fate.js";
import type { KnownKeys } from "../../builder/known-keys.js";
import type { Block } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Loc } from "../../model/values.js";
import { COMPACTED_ELSEWHERE } from "./anthropic.js";
import { addChatMessage, CHAT_MESSAGE } from "./chat-message.js";
import { responsesItemKeys } from "./openai-keys.js";
import { declareResponsesTools, isInterim, isMalformedItem } from "./responses.js";
import { actionOf } from "./responses-actions.js";
import { keepMarkedWeight, LABELS, otherFields } from "./runs.js";

export const KEPT_AT_PROVIDER = {
  en: "a part of the conversation is kept at the provider, and is not in the input",
  zh: "对话有一部分保存在模型服务商处，不在输入中",
};

const ACTION = /^(reasoning|program|compaction(_trigger)?|item_reference|agent_message|mcp_\w+)$|_(call|output)$/;

/** An item of the Responses API that is no message. LiteLLM gives its reasoning items a role. */
export function isActionItem({ type, role }: JsonObject): boolean {
  if (type === "additional_tools" || (type === "reasoning" && role === "assistant")) return true;
  return role === undefined && typeof type === "string" && ACTION.test(type);
}

/** The Agents SDK adds `provider_data`. */
const ITEM_KEYS = responsesItemKeys(...LABELS, "provider_data");

/** The Agents SDK gives this id to every item that came through Chat Completions. */
const withoutFakeId = (item: JsonObject): JsonObject => (item.id === "__fake_id__" ? { ...item, id: null } : item);

const KEYS: KnownKeys = (item) => (isActionItem(item) ? ITEM_KEYS(item) : CHAT_MESSAGE(item));

/** Reads an item that changes the model's context and is no part of a reply. Undefined for any other. */
function addContextItem(session: SessionBuilder, item: JsonObject, loc: Loc): Fate | undefined {
  const { main } = session;
  switch (item.type) {
    case "mcp_list_tools":
      for (const tool of asObjects(item.tools))
        session.declareTool(loc, tool.name, tool.input_schema, tool.description);
      return MAPPED;
    case "additional_tools":
      declareResponsesTools(session, loc, item.tools);
      return MAPPED;
    case "item_reference":
      session.lose("Message", loc, KEPT_AT_PROVIDER);
      return MAPPED;
    case "compaction": {
      const hasReplies = main.compactions.length > 0 || main.messages.some(({ author }) => author === "model");
      main.compaction(
        { loc },
        { semantics: "summary", medium: "inline", lost: hasReplies ? undefined : COMPACTED_ELSEWHERE },
      );
      return MAPPED;
    }
    case "compaction_trigger":
      return noise(item.type);
    case "mcp_approval_response":
      return item.approve === true ? noise(item.type) : undefined;
    default:
      return undefined;
  }
}

/** Whether an item is a whole message, where others are pieces of one reply. */
function standsAlone({ type, role, tool_calls, function_call }: JsonObject, inReply: boolean): boolean {
  if (role !== "assistant") return role !== undefined || (type ?? "message") === "message";
  return Boolean(tool_calls || function_call) || !(type === "message" || type === "reasoning" || inReply);
}

/** The Agents SDK retells the history to the next agent, in the assistant's role. */
const HANDOFF = /^For context, here is the conversation so far( between the user and the previous agent)?:\n/;

export function readItems(session: SessionBuilder, items: Iterable<InputRecord>): void {
  const { main } = session;
  /** The key of the reply that the next item continues. */
  let key: string | undefined;
  let responseId: unknown;
  const addToReply = (item: JsonObject, loc: Loc, parts: readonly Block[]): void => {
    const { model, response_id } = asObject(item.provider_data);
    if (responseId && response_id && response_id !== responseId) key = undefined;
    responseId = response_id;
    key ??= String(main.messages.length);
    // The Agents SDK saves this where the provider gives its calls no ids.
    if (item.call_id === "" && item.id === null) session.capabilities = { ...session.capabilities, callIds: false };
    const attributes = item.role && !isActionItem(item) ? otherFields(item, ["type", "role", "content"]) : undefined;
    keepMarkedWeight(main.reply({ loc }, { key, model: asName(model), parts, attributes }), item);
    main.awaitsEnd = isInterim(item);
  };
  const add = (written: JsonObject, loc: Loc): Fate => {
    const item = withoutFakeId(written);
    const fate = addContextItem(session, item, loc);
    if (fate) {
      if (item.type === "compaction") key = undefined;
      return fate;
    }
    if (item.role === "assistant" && typeof item.content === "string" && HANDOFF.test(item.content)) {
      key = undefined;
      main.madeUp({ loc }, item.content).sent = true;
      return MAPPED;
    }
    if (standsAlone(item, key !== undefined)) {
      key = undefined;
      return addChatMessage(main, item, loc);
    }
    if (isMalformedItem(item)) return MALFORMED;
    const { parts, result } = actionOf(item, main);
    if (parts) addToReply(item, loc, parts);
    if (result) {
      key = undefined;
      main.result({ loc }, result);
    }
    return parts || result ? MAPPED : unknown(item.type);
  };
  session.read(items, add, KEYS);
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
