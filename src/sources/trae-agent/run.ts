// A run is recorded twice: as model calls, and as steps. Replies come from the first list, results from the second.
import {
  asArray,
  asBoolean,
  asCount,
  asName,
  asObject,
  asObjects,
  asString,
  isAbsent,
  isObject,
  type JsonObject,
  lookUp,
} from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MALFORMED, MAPPED, REPEATED, unknown } from "../../builder/fate.js";
import { jsonCall, text } from "../../builder/parts.js";
import { Sequence } from "../../builder/sequence.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Reply, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import { CACHE_BESIDE } from "../../builder/usage/conventions.js";
import { itemsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import { sessionPerRecord } from "../shared/session-per-record.js";
import { readUsage } from "../shared/usage.js";
import { INTERACTION_KEYS, STEP_KEYS } from "./keys.js";

function replyOf(response: JsonObject, provider: unknown): Reply {
  const calls = asObjects(response.tool_calls);
  // A reply that says it is done has none of its calls run.
  const details = calls.some(({ name }) => name === "task_done") ? { expectsResult: false } : undefined;
  return {
    model: asName(response.model),
    stopReason: calls.length > 0 && response.finish_reason === "completed" ? "tool-use" : response.finish_reason,
    usage: readUsage(response.usage, provider === "anthropic" ? CACHE_BESIDE : undefined),
    parts: [text(response.content), ...calls.map((made) => jsonCall(made.call_id, made.name, made.arguments, details))],
  };
}

const FAILED = "Tool call failed with error:\n";
/** What each provider's client puts before a result's error. Google's sends an object, and Ollama's adds nothing. */
const ERROR_HEADINGS = { anthropic: FAILED, azure: FAILED, doubao: FAILED, openrouter: FAILED, openai: "Error: " };

function addResult(thread: Thread, at: At, { call_id, success, result, error }: JsonObject, provider: unknown): void {
  const heading = lookUp(ERROR_HEADINGS, provider);
  const failure = asName(error) === undefined ? "" : `\n${heading}${error}`;
  const sentAs = heading && `${asString(result) ?? ""}${failure}`.trim();
  const isError = asBoolean(success) === undefined ? undefined : !success;
  thread.result(at, { callId: call_id, content: [text(result), text(error)], isError, sentAs });
}

function addInput(thread: Thread, at: At, messages: unknown, provider: unknown): Fate {
  let fate = MAPPED;
  for (const { role, content, tool_result, tool_call } of asObjects(messages)) {
    if (isObject(tool_result)) {
      if (thread.openCall(asName(tool_result.call_id))) addResult(thread, at, tool_result, provider);
    } else if (tool_call || isAbsent(content)) continue;
    else if (typeof content !== "string") fate = MALFORMED;
    else if (role === "system") thread.system(at, content);
    else if (role === "assistant") thread.madeUp(at, content).sent = true;
    else if (role !== "user") fate = unknown(role, "role");
    else if (thread.messages.some(({ author }) => author === "human")) thread.injected(at, content);
    else thread.prompt(at, content);
  }
  return fate;
}

function addCall(session: SessionBuilder, interaction: JsonObject, loc: Loc): Fate {
  const fate = addInput(session.main, { loc }, interaction.input_messages, interaction.provider);
  if (!isObject(interaction.response)) return MALFORMED;
  for (const name of asArray(interaction.tools_available)) session.declareTool(loc, name);
  session.main.reply(
    { loc, timestamp: fromIso(interaction.timestamp) },
    replyOf(interaction.response, interaction.provider),
  );
  return fate;
}

/** Equal for a step's response and the model call that it copies. */
function responseKey(response: unknown): string {
  const { content, tool_calls } = asObject(response);
  return stringifyJson([content, asObjects(tool_calls).map(({ call_id }) => call_id)]);
}

function fillFrom(run: JsonObject, loc: Loc, session: SessionBuilder): Fate {
  if (!Array.isArray(run.llm_interactions) || !Array.isArray(run.agent_steps)) return MALFORMED;
  const { main } = session;
  const calls = itemsOf(run.llm_interactions, loc, "llm_interactions");
  const positions = new Map(calls.map(({ value }, index) => [responseKey(asObject(value).response), index]));
  let next = 0;
  /** What the latest step left for the next call. */
  let prepared: unknown;
  // The message that the model got wraps the task with the project's path.
  const addTask = (): void => {
    const task = text(run.task);
    main.prompt({ loc }, [task && { ...task, inexact: true }]);
  };
  const readCalls = (end: number): void => {
    session.read(
      calls.slice(next, end),
      (interaction, place) => addCall(session, interaction, place),
      INTERACTION_KEYS,
    );
    next = end;
  };
  const readUpTo = (response: JsonObject, at: At): void => {
    const key = responseKey(response);
    const position = key === responseKey(asObject(calls[next]?.value).response) ? next : (positions.get(key) ?? -1);
    if (position >= next) readCalls(position + 1);
    else {
      if (main.messages.length === 0) addTask();
      else addInput(main, at, prepared, run.provider);
      main.reply(at, replyOf(response, run.provider));
    }
  };
  const numbers = new Set<unknown>();
  const sequence = new Sequence(main, "step_number");
  session.read(
    itemsOf(run.agent_steps, loc, "agent_steps"),
    (step, place) => {
      if (step.step_number === undefined) return MALFORMED;
      if (numbers.has(step.step_number)) return REPEATED;
      numbers.add(step.step_number);
      const at = { loc: place, timestamp: fromIso(step.timestamp) };
      sequence.add(step.step_number, place);
      let fate = MAPPED;
      if (isObject(step.llm_response)) readUpTo(step.llm_response, at);
      else if (step.error || main.messages.length === 0)
        fate = addInput(main, { loc: place }, step.llm_messages, run.provider);
      for (const result of asObjects(step.tool_results)) addResult(main, at, result, run.provider);
      prepared = step.error || !isObject(step.llm_response) ? undefined : step.llm_messages;
      if (step.error) main.madeUp(at, [text(step.error)], "error");
      return fate;
    },
    STEP_KEYS,
  );
  sequence.finish(1);
  readCalls(calls.length);
  if (main.messages.length === 0 && asName(run.task)) addTask();
  const { task, provider, success, final_result } = run;
  // A recorder that is reused keeps the last task's ending until this one ends.
  const hasEnded = (asString(run.end_time) ?? "") > (asString(run.start_time) ?? "");
  if (hasEnded && success === true) main.turnEnd = "completed";
  else if (hasEnded && numbers.size >= (asCount(run.max_steps) ?? Number.NaN)) main.turnEnd ??= "limit";
  main.awaitsEnd = !hasEnded;
  main.model = asName(run.model);
  main.attributes = hasEnded ? { task, provider, success, final_result } : { task, provider };
  return MAPPED;
}

export const readRun = sessionPerRecord(fillFrom);
