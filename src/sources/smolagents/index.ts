import { asArray, asObjects, type JsonObject } from "../../base/json.js";
import { MALFORMED, MAPPED } from "../../builder/fate.js";
import { itemsOf } from "../../input/records.js";
import { hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { anyRun, otherFields, RUN_GRADES, type RunFormat, runReader } from "../shared/runs.js";
import { readUsage } from "../shared/usage.js";
import { kindOf, readSteps } from "./steps.js";

/** The names of a result's steps in smolagents, now and before 1.22, and those that people give them in rows of their own. */
const LISTS = ["steps", "messages", "memory", "intermediate_steps"];

const listKey = (result: JsonObject): string => LISTS.find((key) => asObjects(result[key]).some(kindOf)) ?? "steps";

const STEPS: RunFormat = {
  isMessage: (record) => kindOf(record) !== undefined,
  messagesOf: (result) => asArray(result[listKey(result)]),
  readMessages: readSteps,
  readRow(session, result, loc) {
    const key = listKey(result);
    readSteps(session, itemsOf(result[key], loc, key));
    session.main.attributes = otherFields(result, [key, "token_usage"]);
    if (result.token_usage) session.main.statement = { loc, totals: [{ usage: readUsage(result.token_usage) }] };
    return Array.isArray(result[key]) ? MAPPED : MALFORMED;
  },
};

export const smolagents: Source = {
  id: "smolagents",
  name: "smolagents",
  faces: [
    {
      id: "steps",
      title: { en: "the steps of an agent's memory", zh: "智能体记忆中的各个步骤" },
      indexKeys: ["model_output_message", ...LISTS],
      signals: [
        {
          id: "reply",
          weight: 3,
          origin: "`model_output_message` and `tool_calls` in a step, 1.7",
          test: anyRun(STEPS, ({ messages }) =>
            messages.some((step) => hasKeys(step, "model_output_message", "tool_calls")),
          ),
        },
        {
          id: "outcome",
          weight: 2,
          origin: "`observations` and `action_output` in a step, 1.7",
          test: anyRun(STEPS, ({ messages }) =>
            messages.some((step) => hasKeys(step, "observations", "action_output")),
          ),
        },
      ],
      capabilities: RECORDS_ALL,
      grades: { ...RUN_GRADES, Step: "ok", SubagentLink: "derivable" },
      read: runReader(STEPS),
    },
  ],
  tools: {
    reads: ["web_search", "visit_webpage", "wikipedia_search"],
    finishes: ["final_answer"],
    freeText: ["python_interpreter"],
    othersAreCustom: true,
  },
};
