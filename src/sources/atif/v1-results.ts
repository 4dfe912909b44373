import { getOrCreate, groupBy } from "../../base/collections.js";
import { asName, isAbsent, type JsonObject } from "../../base/json.js";

/** The results that make one answer, and the call of their step that they answer, if that can be told. */
interface Answer {
  readonly call?: JsonObject;
  readonly results: JsonObject[];
}

/**
 * Pairs a step's results with its calls. `sharedOutput` is for an agent that runs all of a step's commands and then
 * looks at the terminal once.
 */
export function pairResults(
  calls: readonly JsonObject[],
  results: readonly JsonObject[],
  sharedOutput: boolean,
): Answer[] {
  const waiting = groupBy(calls.toReversed(), (call) => asName(call.tool_call_id));
  const callOf = new Map<JsonObject, JsonObject | undefined>();
  const unnamed: JsonObject[] = [];
  for (const result of results) {
    const id = asName(result.source_call_id);
    const named = waiting.get(id) ?? [];
    if (id !== undefined) callOf.set(result, named.length > 1 ? named.pop() : named[0]);
    else if (!isAbsent(result.content) || calls.length === 1) unnamed.push(result);
  }
  const answered = new Set(callOf.values());
  const open = calls.filter((call) => !answered.has(call));
  unnamed.forEach((result, index) => {
    if (open.length === unnamed.length) callOf.set(result, open[index]);
    else if (open.length === 1 || sharedOutput) callOf.set(result, open.at(-1));
  });
  const answers = new Map<JsonObject, Answer>();
  for (const result of results) {
    const call = callOf.get(result);
    getOrCreate(answers, call ?? result, (): Answer => ({ call, results: [] })).results.push(result);
  }
  return [...answers.values()];
}
