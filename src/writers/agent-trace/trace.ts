// The Agent Trace Schema as it is written. A trace that was read from this format keeps its own values in any field.
import type { Message, Part } from "../../model/metamodel.js";
import type { STEP_FIELDS, TRACE_FIELDS } from "../../sources/agent-trace/schema.js";
import { paragraphsOf } from "../messages.js";

interface EstimatedCost {
  amount: number | null;
  currency: string;
  pricing_version: string;
  components: Record<keyof typeof STEP_FIELDS.cost.estimated_cost.components, number | null>;
}

export interface StepCost {
  input_tokens: number | null;
  output_tokens: number | null;
  estimated_cost: EstimatedCost | null;
}

export interface TraceStep extends Record<keyof typeof STEP_FIELDS, unknown> {
  step_id: string | number | null;
  timestamp: string | null;
  action_type: string | null;
  tool_name: string | null;
  cost: StepCost | null;
  latency_ms: number | null;
}

export interface AgentTrace extends Record<keyof typeof TRACE_FIELDS, unknown> {
  goal: string | null;
  steps: TraceStep[];
  metrics: Record<string, unknown> | null;
  evaluation: Partial<Record<keyof typeof TRACE_FIELDS.evaluation, unknown>> | null;
}

/** What a step was made from. `message` holds the call, if there is one. */
export interface StepOrigin {
  readonly message: Message;
  readonly call?: Part;
  readonly result?: Part;
}

/** Each of these fields as null, in their order. */
export function blank<Fields extends object>(fields: Fields): Record<keyof Fields, null> {
  return Object.fromEntries(Object.keys(fields).map((name) => [name, null])) as Record<keyof Fields, null>;
}

export function textOrNull(message: Message | undefined, type: "text" | "reasoning"): string | null {
  return (message && paragraphsOf(message, type)) || null;
}
