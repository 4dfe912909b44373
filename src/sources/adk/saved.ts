// Sessions as JSON: saved ones, bare lists of events, and those inside the results of an evaluation.
import { asArray, asName, asObject, isObject, type JsonObject, lookUp, unwrapJson } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { documentOf, itemsOf, recordsOf, rootOf } from "../../input/records.js";
import type { Scored } from "../../model/scored.js";
import { type Loc, within } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { checkOpening } from "../shared/fragments.js";
import { otherFields, type RunFormat } from "../shared/runs.js";
import { isEvent } from "./event.js";
import { readEvents } from "./events.js";

function readSession(session: SessionBuilder, saved: JsonObject, loc: Loc): Fate {
  if (!Array.isArray(saved.events)) return MALFORMED;
  session.id = asName(saved.id);
  session.main.attributes = otherFields(saved, ["id", "events", "lastUpdateTime", "last_update_time"]);
  readEvents(session, itemsOf(saved.events, loc, "events"));
  return MAPPED;
}

export const SAVED_SESSIONS: RunFormat = {
  isMessage: isEvent,
  messagesOf: ({ events }) => asArray(events),
  readMessages(session, events) {
    readEvents(session, events);
    // A runner yields the events of one invocation, without the prompt that began it.
    checkOpening(session.main);
  },
  readRow: readSession,
};

export const casesKeyOf = (result: JsonObject): string =>
  "evalCaseResults" in result ? "evalCaseResults" : "eval_case_results";

/** These repeat the run beside the expected one. */
const PER_INVOCATION = ["eval_metric_result_per_invocation", "evalMetricResultPerInvocation"];

/** The third status says that the case was not evaluated. */
const PASSED = { 1: true, PASSED: true, 2: false, FAILED: false };

function scoreOf(result: JsonObject, loc: Loc): Scored {
  const key = "finalEvalStatus" in result ? "finalEvalStatus" : "final_eval_status";
  const resolved = lookUp(PASSED, asName(result[key]));
  return {
    benchmark: asName(result.eval_set_id ?? result.evalSetId),
    task: asName(result.eval_id ?? result.evalId),
    outcome: resolved === undefined ? undefined : { resolved, loc: within(loc, key) },
  };
}

function readCase(session: SessionBuilder, result: JsonObject, loc: Loc): Fate {
  const key = "sessionDetails" in result ? "sessionDetails" : "session_details";
  const saved = result[key];
  const fate = isObject(saved) ? readSession(session, saved, within(loc, key)) : MAPPED;
  if (!isObject(saved))
    session.lose("Trajectory", loc, {
      en: "this case's result was saved without its session",
      zh: "这个用例的结果保存时没有带上会话",
    });
  session.main.attributes = { ...session.main.attributes, ...otherFields(result, [key, ...PER_INVOCATION]) };
  Object.assign(session.facts, scoreOf(result, loc));
  return fate;
}

function* readCases(results: Iterable<InputRecord>, context: ReadContext): Generator<SessionBuilder, void> {
  for (const result of results) {
    const key = casesKeyOf(asObject(result.value));
    const cases = itemsOf(asObject(result.value)[key], result.loc, key);
    for (const record of cases.length > 0 ? cases : [result]) {
      const session = context.session(record.loc);
      session.read([record], (value, loc) => readCase(session, value, loc));
      yield session;
    }
  }
}

export const readResults = (file: InputFile, context: ReadContext): Iterable<SessionBuilder> =>
  readCases(recordsOf(file), context);

/** Some 1.x releases encode the results twice, so that the file is one JSON string. */
export const readQuotedResults = (file: InputFile, context: ReadContext): Iterable<SessionBuilder> =>
  readCases([{ value: unwrapJson(documentOf(file)), loc: rootOf(file) }], context);
