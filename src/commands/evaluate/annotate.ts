// Writes a judgement into an Agent Trace.
import { type Evidence, worstOf } from "../../analysis/evaluate/evidence.js";
import type { Criteria, Dimensions } from "../../analysis/evaluate/judge.js";
import { groupBy, mapValues } from "../../base/collections.js";
import { asObject, asObjects, type JsonObject } from "../../base/json.js";
import type { Run } from "../../model/run/run.js";
import { describeLoc } from "../../model/values.js";
import { toAgentTrace } from "../../writers/agent-trace/index.js";

const joined = (texts: readonly (string | undefined)[]): string | null =>
  [...new Set(texts)].filter(Boolean).join(" ") || null;

/** A step that the case does not speak of is left blank: `none` would claim that it was checked. */
function notesOn(evidence: readonly Evidence[]): JsonObject {
  const faults = evidence.filter(({ outcome }) => outcome === "fail");
  const noFault = worstOf(evidence) === "pass" ? "none" : "unknown";
  return {
    expected_behavior: joined(evidence.map(({ expected }) => expected)),
    deviation: evidence.length === 0 ? null : (joined(faults.map(({ message }) => message)) ?? noFault),
    evaluator_notes: joined(evidence.map(({ message, loc }) => (loc ? `${message} (${describeLoc(loc)})` : message))),
  };
}

export function annotatedTrace(
  run: Run,
  { case: { id, version, goal }, prices }: Criteria,
  dimensions: Dimensions,
): JsonObject {
  const { trace, origins } = toAgentTrace(run, { prices });
  const all = Object.values(dimensions).flatMap(({ evidence }) => evidence);
  const byElement = groupBy(all, ({ element }) => element);
  const steps = asObjects(trace.steps).map((step, index) => {
    const { message, call, result } = origins[index] ?? {};
    const elements = [call ?? message, result];
    return { ...step, ...notesOn(elements.flatMap((element) => (element && byElement.get(element.id)) ?? [])) };
  });
  const evidence = mapValues(dimensions, (dimension) =>
    dimension.evidence.map(({ outcome, message, loc }) => ({ outcome, message, loc })),
  );
  return {
    ...trace,
    // An earlier result's id does not name this one.
    case_result_id: null,
    case_id: id,
    case_version: version ?? null,
    goal: goal ?? trace.goal,
    steps,
    metrics: { ...asObject(trace.metrics), evaluation_evidence: evidence },
    evaluation: mapValues(dimensions, ({ outcome }) => outcome),
  };
}
