import { asObject, asObjects, type JsonObject } from "../../base/json.js";
import {
  anyRecord,
  COMPACTS,
  type Face,
  hasKeys,
  hasTable,
  RECORDS_ALL,
  type ReferenceFace,
  type Source,
} from "../contract.js";
import { anyRun, runReader } from "../shared/runs.js";
import { isEvent } from "./event.js";
import { casesKeyOf, readQuotedResults, readResults, SAVED_SESSIONS } from "./saved.js";
import { readStore } from "./store.js";

const TRAITS = { capabilities: RECORDS_ALL, grades: { ...COMPACTS, SubagentLink: "derivable" } } as const;

const hasActions = (event: JsonObject): boolean => isEvent(event) && hasKeys(event, "actions");

const session: Face = {
  id: "session",
  title: { en: "a saved session, or a list of its events", zh: "保存的会话，或其事件列表" },
  indexKeys: ["events", "invocationId", "invocation_id"],
  signals: [
    {
      id: "event",
      weight: 3,
      origin: "events with `author` and `invocationId`, and `content` with `parts`, 0.1 to 2.17",
      test: anyRun(SAVED_SESSIONS, ({ messages }) =>
        messages.some((event) => isEvent(event) && hasKeys(asObject(event.content), "parts")),
      ),
    },
    {
      id: "actions",
      weight: 2,
      origin: "`actions` on such an event, 0.1 to 2.17",
      test: anyRun(SAVED_SESSIONS, ({ messages }) => messages.some(hasActions)),
    },
  ],
  ...TRAITS,
  read: runReader(SAVED_SESSIONS),
};

const store: Face = {
  id: "store",
  title: { en: "a session store, such as .adk/session.db", zh: "会话数据库，如 .adk/session.db" },
  indexKeys: ["app_states"],
  signals: [
    {
      id: "events",
      weight: 3,
      origin: "`events` with `invocation_id`, and `event_data`, 2.17, or `author` and `content`, 1.x",
      test: (head) =>
        [["event_data"], ["author", "content"]].some((columns) =>
          hasTable("events", "app_name", "session_id", "invocation_id", ...columns)(head),
        ),
    },
    {
      id: "states",
      weight: 2,
      origin: "`app_states` with `app_name`, 0.1 to 2.17",
      test: hasTable("app_states", "app_name"),
    },
  ],
  ...TRAITS,
  read: readStore,
};

const results: Face = {
  id: "eval-results",
  title: { en: "the results of `adk eval`", zh: "`adk eval` 的结果" },
  indexKeys: ["eval_case_results", "evalCaseResults"],
  signals: [
    {
      id: "cases",
      weight: 3,
      origin: "`eval_case_results` with `final_eval_status`, 1.0 to 2.17",
      test: anyRecord((record) =>
        asObjects(record[casesKeyOf(record)]).some((each) => "final_eval_status" in each || "finalEvalStatus" in each),
      ),
    },
    {
      id: "id",
      weight: 2,
      origin: "`eval_set_result_id`, 1.0 to 2.17",
      test: anyRecord((record) => "eval_set_result_id" in record || "evalSetResultId" in record),
    },
  ],
  ...TRAITS,
  read: readResults,
};

const quotedResults: Face = {
  id: "quoted-eval-results",
  title: { en: "the results of `adk eval`, as one JSON string", zh: "`adk eval` 的结果，保存为一个 JSON 字符串" },
  signals: [
    {
      id: "id",
      weight: 3,
      origin: "a string that opens with `eval_set_result_id`, 1.x",
      test: ({ text }) => text.startsWith('"{\\"eval_set_result_id\\"'),
    },
    {
      id: "cases",
      weight: 2,
      origin: "`eval_case_results` in that string, 1.x",
      test: ({ text }) => text.startsWith('"{') && text.includes('\\"eval_case_results\\"'),
    },
  ],
  ...TRAITS,
  read: readQuotedResults,
};

const evalSet: ReferenceFace = {
  id: "eval-set",
  title: { en: "an eval set", zh: "评测集" },
  indexKeys: ["eval_cases", "evalCases"],
  signals: [
    {
      id: "cases",
      weight: 3,
      origin: "`eval_cases` with `eval_id`, 1.0 to 2.17",
      test: anyRecord((record) =>
        asObjects(record.eval_cases ?? record.evalCases).some((each) => "eval_id" in each || "evalId" in each),
      ),
    },
    {
      id: "id",
      weight: 2,
      origin: "`eval_set_id`, 1.0 to 2.17",
      test: anyRecord((record) => "eval_set_id" in record || "evalSetId" in record),
    },
  ],
  instead: {
    en: "It says what an agent is expected to do. Run `adk eval`, and bring its results from .adk/eval_history instead.",
    zh: "它只描述智能体应当做什么。请运行 `adk eval`，改为提供 .adk/eval_history 中的结果。",
  },
};

export const adk: Source = {
  id: "adk",
  name: "Google ADK",
  faces: [session, store, results, quotedResults, evalSet],
  tools: {
    reads: ["load_memory", "load_artifacts", "load_web_page"],
    finishes: ["exit_loop", "finish_task", "set_model_response"],
    othersAreCustom: true,
  },
  companions: [/\/\.adk\/artifacts\//],
};
