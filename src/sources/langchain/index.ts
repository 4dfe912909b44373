import type { JsonObject } from "../../base/json.js";
import { COMPACTS, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { withRole } from "../shared/messages/langchain.js";
import { anyRun, type PlainRun, RUN_GRADES, runReader } from "../shared/runs.js";
import { langChainRuns, STATE_KEYS } from "./messages.js";

const OWN_FIELDS = ["additional_kwargs", "response_metadata", "usage_metadata", "tool_calls"];

const isTyped = (message: JsonObject): boolean => withRole(message) !== message;
const isReply = (message: JsonObject): boolean => withRole({ ...message, role: undefined }).role === "assistant";
const isMarked = (message: JsonObject): boolean => !("content" in message) || OWN_FIELDS.some((key) => key in message);

/** A graph's input may stay a plain `{role, content}` among the others. */
const hasBothSides = ({ messages }: PlainRun): boolean =>
  messages.some(isReply) && messages.some((message) => withRole(message).role === "user");

const hasFields = ({ messages }: PlainRun): boolean =>
  messages.some((message) => isReply(message) && isMarked(message));

const RUNS = langChainRuns();

const messages: Face = {
  id: "messages",
  title: { en: "a list of LangChain messages, or the state of a graph", zh: "LangChain 消息列表，或图的状态" },
  indexKeys: ["lc", ["data", "content"], "content", "messages", ...STATE_KEYS],
  refines: ["openai", "anthropic"],
  signals: [
    {
      id: "types",
      weight: 3,
      origin: "messages of the types `human` and `ai`, langchain-core 1.9",
      test: anyRun(RUNS, (run) => hasBothSides(run) && (hasFields(run) || run.messages.every(isTyped))),
    },
    {
      id: "fields",
      weight: 2,
      origin: "such messages in `kwargs` or `data`, or with fields such as `additional_kwargs`, langchain-core 1.9",
      test: anyRun(RUNS, (run) => hasBothSides(run) && hasFields(run)),
    },
  ],
  capabilities: { ...RECORDS_ALL, callIds: false },
  grades: { ...RUN_GRADES, ...COMPACTS },
  read: (file, context) => runReader(langChainRuns())(file, context),
};

export const langChain: Source = { id: "langchain", name: "LangChain messages", generic: true, faces: [messages] };
