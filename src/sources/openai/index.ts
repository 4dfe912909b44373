import { asArray, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Block, unknownBlock } from "../../builder/parts.js";
import { COMPACTS, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { chatBlocks, isChatMessage } from "../shared/chat-message.js";
import { misfitVetoes } from "../shared/misfits.js";
import { isActionItem } from "../shared/openai-items.js";
import { responsesReply } from "../shared/responses.js";
import { anyRun, otherFields, type PlainRun, RUN_GRADES, runReader } from "../shared/runs.js";
import { delivery } from "./delivery/index.js";
import { OPENAI_RUNS } from "./rows.js";
import { store } from "./store.js";

function isConversation({ messages }: PlainRun): boolean {
  return (
    messages.every((item) => isChatMessage(item) || isActionItem(item)) &&
    messages.some(({ role }) => role === "user") &&
    messages.some((item) => item.role === "assistant" || isActionItem(item))
  );
}

const hasItems = ({ row, messages }: PlainRun): boolean =>
  row.messages === undefined && messages.some((item) => item.type === "message" || isActionItem(item));

const makesCall = ({ tool_calls, function_call }: JsonObject): boolean =>
  asArray(unwrapJson(tool_calls)).length > 0 || isObject(function_call);

const CALL_FIELDS = ["type", "id", "call_id", "status", "name", "arguments"];

function blocksOf(item: JsonObject): Block[] {
  if (!isActionItem(item)) return chatBlocks(item);
  if (item.type === "tool_call") return [unknownBlock(item.type)];
  // With no other field that could hold its name, it is a damaged call of this format.
  if (item.type === "function_call" && !item.name && !otherFields(item, CALL_FIELDS)) return [];
  return responsesReply(item) ?? [];
}

const READER = {
  indexKeys: ["messages", "traj", "input", "object", "role", "call_id"],
  vetoes: misfitVetoes(OPENAI_RUNS, blocksOf),
  grades: { ...RUN_GRADES, ...COMPACTS },
  read: runReader(OPENAI_RUNS),
} as const;

const responses: Face = {
  id: "responses",
  title: { en: "a list of Responses items", zh: "Responses 条目列表" },
  signals: [
    {
      id: "items",
      weight: 3,
      origin: "items with a `type`, from a user and a model, Responses API v1",
      test: anyRun(OPENAI_RUNS, (run) => hasItems(run) && isConversation(run)),
    },
    {
      id: "actions",
      weight: 2,
      origin: "`reasoning`, `…_call` or `…_output` items among them, Responses API v1",
      test: anyRun(OPENAI_RUNS, (run) => run.messages.some(isActionItem) && isConversation(run)),
    },
  ],
  capabilities: { ...RECORDS_ALL, plainResults: true, usagePerReply: false },
  ...READER,
};

const chat: Face = {
  id: "chat",
  title: { en: "a list of Chat Completions messages", zh: "Chat Completions 消息列表" },
  signals: [
    {
      id: "roles",
      weight: 3,
      origin: "only known roles, with `user` and `assistant` among them, Chat Completions v1",
      test: anyRun(OPENAI_RUNS, isConversation),
    },
    {
      id: "calls",
      weight: 2,
      origin: "`tool_calls` or `function_call` in such a list, Chat Completions v1",
      test: anyRun(OPENAI_RUNS, (run) => run.messages.some(makesCall) && isConversation(run)),
    },
  ],
  capabilities: { ...RECORDS_ALL, plainResults: true, usagePerReply: false, signatures: false },
  ...READER,
};

export const openAi: Source = {
  id: "openai",
  name: "OpenAI messages",
  generic: true,
  faces: [delivery, responses, chat, store],
};
