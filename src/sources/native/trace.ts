// Each step becomes one message or one call, placed at `/steps/N`. What the model has no field for is in attributes.

import { extended } from "../../base/collections.js";
import {
  asContent,
  asCount,
  asName,
  asNumber,
  asObject,
  asString,
  isObject,
  type JsonObject,
} from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { call, jsonCall, type PartDraft, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Reply, Thread } from "../../builder/thread.js";
import { fromEpochMs, fromEpochSeconds, fromIso } from "../../builder/time.js";
import { itemsOf } from "../../input/records.js";
import { knownUsage } from "../../model/usage.js";
import type { Loc } from "../../model/values.js";
import { fieldsBeyond, isFilled } from "../shared/filled.js";
import { sessionPerRecord } from "../shared/session-per-record.js";
import { declareStepFields, httpStatusOf } from "./fields.js";
import { STEP_KEYS } from "./keys.js";

const FIRST_HTTP_FAILURE = 400;

/** The format's times have no unit. A number below this, which is in 2001, is an offset and not a date. */
const FIRST_EPOCH_SECOND = 1e9;

function timeOf(value: unknown): string | undefined {
  if (typeof value !== "number") return fromIso(value);
  if (value >= FIRST_EPOCH_SECOND * 1000) return fromEpochMs(value);
  return value >= FIRST_EPOCH_SECOND ? fromEpochSeconds(value) : undefined;
}

/** Any value pairs a call with its result, even an empty one. */
const idOf = ({ call_id }: JsonObject): string => asName(call_id) ?? stringifyJson(call_id);

function modelCallOf(step: JsonObject): Pick<Reply, "model" | "usage"> {
  const { model, tokens_in, tokens_out } = asObject(step.meta);
  const usage = knownUsage({ inputTokens: asCount(tokens_in), outputTokens: asCount(tokens_out) });
  return { model: asName(model), usage };
}

const durationOf = ({ meta }: JsonObject): number | undefined => asNumber(asObject(meta).duration_ms);

function addMessage(thread: Thread, at: At, step: JsonObject): Fate {
  const { role, content } = step;
  const parts = [text(asContent(content))];
  const attributes = fieldsBeyond(step, "type", role !== "tool" && "role", typeof content === "string" && "content");
  if (role === "assistant")
    thread.reply(at, extended(modelCallOf(step), { durationMs: durationOf(step), parts, attributes }));
  else if (role === "user") thread.prompt(at, parts).attributes = attributes;
  else if (role === "system") thread.system(at, parts).attributes = attributes;
  // A `tool` message has no call id. Read as a result, it would displace some call's real result.
  else if (role === "tool") thread.injected(at, parts).attributes = attributes;
  else return role === undefined ? MALFORMED : unknown(role, "role");
  return MAPPED;
}

function callOf(step: JsonObject): PartDraft {
  const rawArguments = asString(step.raw_text) || undefined;
  const unavailable = isFilled(step.args_unavailable);
  const hasArgs = isFilled(step.args);
  const argsAreHeld = !(unavailable && hasArgs);
  const attributes = fieldsBeyond(step, "type", "call_id", "name", argsAreHeld && "args", !!rawArguments && "raw_text");
  const details = { attributes, durationMs: durationOf(step), rawArguments };
  if (unavailable) return call(idOf(step), step.name, undefined, details);
  return jsonCall(idOf(step), step.name, hasArgs ? step.args : (rawArguments ?? {}), details);
}

/** Undefined where the result says neither. A good HTTP status alone does not say that the tool succeeded. */
function hasFailed(step: JsonObject): boolean | undefined {
  const word = asString(step.status)?.toLowerCase();
  if (word === "error" || (httpStatusOf(step) ?? 0) >= FIRST_HTTP_FAILURE || isFilled(step.error)) return true;
  return word === "ok" ? false : undefined;
}

function addResult(thread: Thread, at: At, step: JsonObject): Fate {
  if (step.call_id === undefined) return MALFORMED;
  const callId = idOf(step);
  thread.result(at, {
    callId,
    toolName: thread.latestCall(callId)?.toolName,
    content: asContent(step.content),
    isError: hasFailed(step),
    durationMs: durationOf(step),
    attributes: fieldsBeyond(step, "type", "call_id", typeof step.content === "string" && "content"),
  });
  return MAPPED;
}

function addCall(thread: Thread, at: At, step: JsonObject): Fate {
  const badArgs = isFilled(step.args) && !isObject(step.args);
  if (step.call_id === undefined || asName(step.name) === undefined || badArgs) return MALFORMED;
  const { model, usage } = modelCallOf(step);
  const last = thread.messages.at(-1);
  // Calls in a row are one reply, unless one shows a model call of its own. An id that is still open starts another
  // too, so that its result goes to the nearest call.
  const joins =
    last?.parts[0]?.partType === "tool_use" &&
    !usage &&
    (model ?? last.model) === last.model &&
    !thread.openCall(idOf(step));
  if (joins) thread.append(last, at, [callOf(step)]);
  else thread.reply(at, { model, usage, parts: [callOf(step)] });
  return MAPPED;
}

function addStep(thread: Thread, step: JsonObject, loc: Loc): Fate {
  const at = { loc, timestamp: timeOf(asObject(step.meta).timestamp) };
  if (step.type === "message") return addMessage(thread, at, step);
  if (step.type === "tool_call") return addCall(thread, at, step);
  return step.type === "tool_result" ? addResult(thread, at, step) : unknown(step.type);
}

function fillFrom(trace: JsonObject, loc: Loc, session: SessionBuilder): Fate {
  if (!Array.isArray(trace.steps)) return MALFORMED;
  session.id = asName(trace.run_id);
  session.main.attributes = fieldsBeyond(trace, "steps", session.id !== undefined && "run_id");
  session.read(itemsOf(trace.steps, loc, "steps"), (step, place) => addStep(session.main, step, place), STEP_KEYS);
  for (const { parts } of session.main.messages) parts.forEach(declareStepFields);
  return MAPPED;
}

export const readTraces = sessionPerRecord(fillFrom);
