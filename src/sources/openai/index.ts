import { asArray, isObject, type JsonObject, unwrapJson } from "../../base/json.js";
import { COMPACTS, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { isChatMessage } from "../shared/chat-message.js";
import { anyRun, type PlainRun, RUN_GRADES, runReader } from "../shared/runs.js";
import { delivery } from "./delivery/index.js";
import { isActionItem } from "./items.js";
import { OPENAI_RUNS } from "./rows.js";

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

const READER = { grades: { ...RUN_GRADES, ...COMPACTS }, read: runReader(OPENAI_RUNS) } as const;

const responses: Face = {
  id: "responses",
  title: "a list of Responses items",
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
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  ...READER,
};

const chat: Face = {
  id: "chat",
  title: "a list of Chat Completions messages",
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
  capabilities: { ...RECORDS_ALL, usagePerReply: false, signatures: false },
  ...READER,
};

export const openAi: Source = {
  id: "openai",
  name: "OpenAI messages",
  generic: true,
  faces: [delivery, responses, chat],
};
