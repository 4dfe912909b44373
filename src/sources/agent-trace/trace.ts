// A trace's own fields are its trajectory's attributes, and a step's are those of the step's first message.

import {
  asArray,
  asContent,
  asCount,
  asName,
  asNumber,
  asObject,
  asString,
  isObject,
  type JsonObject,
} from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, unknown } from "../../builder/fate.js";
import { call, text } from "../../builder/parts.js";
import { Sequence } from "../../builder/sequence.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Reply, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { layoutOf, recordsOf } from "../../input/records.js";
import { type Loc, within } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { fieldsBeyond, isFilled } from "../shared/filled.js";
import { type Fields, STEP_FIELDS, TRACE_FIELDS, wrongFields } from "./schema.js";
import { scoreOfTrace } from "./score.js";
import { declareTraceFields, usageOutsideSteps } from "./stated.js";
import { type TraceRecord, yamlRecordsOf } from "./yaml.js";

type Place = TraceRecord["place"];

/** A wrong field stays in the attributes as it was written. */
function checkFields(session: SessionBuilder, record: JsonObject, fields: Fields, place: Place): void {
  for (const { path, expected } of wrongFields(record, fields)) {
    const loc = place(...path);
    const lostClass = fields === STEP_FIELDS ? "Step" : "Trajectory";
    if (expected)
      session.lose(lostClass, loc, {
        en: `the field \`${path.join(".")}\` should be ${expected.en}`,
        zh: `字段 \`${path.join(".")}\` 应为${expected.zh}`,
      });
    else session.account(loc, unknown(path.at(-1), "field"));
  }
}

function isBlank(value: unknown): boolean {
  return isObject(value) ? Object.values(value).every(isBlank) : value === null || value === "";
}

/** People write `none` for a field that has nothing to report. */
const isFailure = (error: unknown): boolean => isFilled(error) && asString(error)?.trim().toLowerCase() !== "none";

const isPrompt = (step: unknown): boolean => asObject(step).action_type === "user_message";

function modelCallOf({ cost, latency_ms }: JsonObject): Reply {
  const { input_tokens, output_tokens } = asObject(cost);
  const latency = asNumber(latency_ms) ?? -1;
  const usage = { inputTokens: asCount(input_tokens), outputTokens: asCount(output_tokens) };
  return { usage, durationMs: latency >= 0 ? latency : undefined };
}

function addCall(thread: Thread, at: At, step: JsonObject): void {
  const { tool_name, observation, error } = step;
  const content = asContent(observation);
  const attributes = fieldsBeyond(step, "tool_name", "arguments", "observation");
  thread.reply(at, { ...modelCallOf(step), parts: [call(undefined, tool_name, step.arguments)], attributes });
  const isError = isFailure(error) || undefined;
  if (content === undefined && !isError) return;
  const isStructured = content !== undefined && typeof observation !== "string";
  thread.result(at, { content, isError, attributes: isStructured ? { observation } : undefined });
}

function addStep(thread: Thread, step: JsonObject, loc: Loc): Fate {
  if (isBlank(step)) return noise("blank-step");
  const at = { loc, timestamp: fromIso(step.timestamp) };
  const parts = [text(asContent(step.observation))];
  const attributes = fieldsBeyond(step, typeof step.observation === "string" && "observation");
  if (isPrompt(step)) thread.prompt(at, parts).attributes = attributes;
  else if (asString(step.tool_name)) addCall(thread, at, step);
  else if (step.action_type === "tool_call") return MALFORMED;
  else thread.reply(at, { ...modelCallOf(step), parts, attributes });
  return MAPPED;
}

/** An id may be any name, or go in tens. Only ids that count from 0 or 1 show a gap, and `3.1` or `3a` counts as 3. */
function checkNumbers(thread: Thread, steps: readonly unknown[], place: Place): void {
  const numbers = steps.map((step) => asCount(/^\d+/.exec(asName(asObject(step).step_id) ?? "")?.[0]));
  if (numbers[0] !== 0 && numbers[0] !== 1) return;
  const sequence = new Sequence(thread, "step_id");
  for (const [index, number] of numbers.entries()) sequence.addOrNext(number, place("steps", index));
  sequence.finish();
}

function addFinalResponse(thread: Thread, loc: Loc, response: string | undefined): void {
  const last = thread.messages.findLast(({ parts }) => parts.length > 0);
  const isLastReply = last?.role === "assistant" && last.parts[0]?.content?.trim() === response?.trim();
  if (response && !isLastReply) thread.reply({ loc }, { parts: [text(response)] }).derived = true;
}

function fillFrom(trace: JsonObject, place: Place, session: SessionBuilder): Fate {
  const { main } = session;
  const steps = asArray(trace.steps);
  checkFields(session, trace, TRACE_FIELDS, place);
  session.id = asName(trace.trace_id);
  Object.assign(session.facts, scoreOfTrace(trace, place));
  main.attributes = fieldsBeyond(trace, Array.isArray(trace.steps) && "steps");
  // The goal stands for the request where the user's own words are not recorded.
  if (asString(trace.goal) && !steps.some(isPrompt))
    main.prompt({ loc: place("goal") }, [text(trace.goal)]).derived = true;
  steps.forEach((value, index) => {
    session.read([{ value, loc: place("steps", index) }], (step, loc) => {
      checkFields(session, step, STEP_FIELDS, (...path) => place("steps", index, ...path));
      return addStep(main, step, loc);
    });
  });
  checkNumbers(main, steps, place);
  addFinalResponse(main, place("final_response"), asContent(trace.final_response));
  main.stated = declareTraceFields(trace, main.messages);
  main.sideCall({ loc: main.loc }, "other", usageOutsideSteps(trace));
  return trace.steps === undefined ? MALFORMED : MAPPED;
}

function* jsonRecordsOf(file: InputFile): Iterable<TraceRecord> {
  for (const record of recordsOf(file)) yield { ...record, place: (...path) => within(record.loc, ...path) };
}

export function* readTraces(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  for (const record of layoutOf(file).kind === "text" ? yamlRecordsOf(file) : jsonRecordsOf(file)) {
    const session = context.session(record.loc);
    if (record.fault) {
      session.account(record.loc, MALFORMED);
      session.lose(undefined, record.loc, record.fault);
    } else session.read([record], (trace) => fillFrom(trace, record.place, session));
    yield session;
  }
}
