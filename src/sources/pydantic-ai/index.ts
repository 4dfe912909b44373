import { asObjects, type JsonObject } from "../../base/json.js";
import { COMPACTS, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { listRuns, Repeats } from "../shared/list-runs.js";
import { anyRun, type RunFormat, runReader } from "../shared/runs.js";
import { readHistory } from "./history.js";

/** A `Conversation` has the first. Applications name the list after the others, a method and an argument. */
const LIST_KEYS = ["messages", "all_messages", "message_history"] as const;

function runsOfFile(): RunFormat {
  const repeats = new Repeats();
  return listRuns({
    keys: LIST_KEYS,
    isMessage: ({ parts }) => parts !== undefined,
    readMessages: (session, records) => readHistory(session, records, repeats),
  });
}

const RUNS = runsOfFile();

const isMessage = ({ kind, parts }: JsonObject): boolean =>
  (kind === "request" || kind === "response") && asObjects(parts).some((part) => typeof part.part_kind === "string");

const messages: Face = {
  id: "messages",
  title: { en: "a message history, as from `all_messages_json()`", zh: "消息历史，如 `all_messages_json()` 的输出" },
  indexKeys: ["parts", ...LIST_KEYS],
  signals: [
    {
      id: "part-kind",
      weight: 3,
      origin: "`part_kind` in the `parts` of a `request` or a `response`, 0.0.13 to 2.85",
      test: anyRun(RUNS, (run) => run.messages.some(isMessage)),
    },
    {
      id: "response",
      weight: 2,
      origin: "a `response` with such parts and a `timestamp`, 0.0.13 to 2.85",
      test: anyRun(RUNS, (run) =>
        run.messages.some((each) => each.kind === "response" && "timestamp" in each && isMessage(each)),
      ),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: COMPACTS,
  read: (file, context) => runReader(runsOfFile())(file, context),
};

export const pydanticAi: Source = { id: "pydantic-ai", name: "Pydantic AI", faces: [messages] };
