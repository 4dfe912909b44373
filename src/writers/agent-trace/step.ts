import type { Message } from "../../model/metamodel.js";
import { addCharges, type Charge, runTimeOf, wholeAmount } from "../../prices/charge.js";
import type { Bill, Pricing } from "../../prices/cost.js";
import { STEP_FIELDS } from "../../sources/agent-trace/schema.js";
import type { PlannedStep } from "./outline.js";
import { blank, type StepCost, type StepOrigin, type TraceStep, textOrNull } from "./trace.js";

interface StepPrices {
  readonly pricing: Pricing;
  readonly replies: ReadonlyMap<Message | undefined, Charge>;
  readonly calls: Bill["toolCalls"];
}

const BLANK_STEP = blank(STEP_FIELDS);

function costOf({ origin: { message, call }, isFirst }: PlannedStep, prices: StepPrices): StepCost {
  const model = isFirst ? prices.replies.get(message) : undefined;
  const usage = model && message.usage;
  const { tool, sandbox } = (call && prices.calls.get(call)) ?? {};
  const all = addCharges([model, tool, sandbox]);
  return {
    input_tokens: usage?.inputTokens ?? null,
    output_tokens: usage?.outputTokens ?? null,
    estimated_cost: all
      ? {
          amount: wholeAmount(all),
          currency: prices.pricing.currency,
          pricing_version: prices.pricing.pricingVersion,
          components: { model: wholeAmount(model), tool: wholeAmount(tool), sandbox: wholeAmount(sandbox) },
        }
      : null,
  };
}

function actionOf({ message, call, result }: StepOrigin): Partial<TraceStep> {
  if (!call)
    return {
      action_type: message.author === "human" ? "user_message" : "reply",
      observation: textOrNull(message, "text"),
      latency_ms: message.durationMs ?? null,
    };
  return {
    action_type: "tool_call",
    tool_name: call.toolName ?? null,
    arguments: call.arguments ?? call.rawArguments ?? null,
    // Null would say that the call had no result.
    observation: result ? (result.content ?? "") : null,
    latency_ms: runTimeOf(call, result) ?? null,
    error: result?.failure ?? (result?.isError ? "failed" : null),
  };
}

export function stepOf(planned: PlannedStep, prices: StepPrices): TraceStep {
  const { id, origin, isFirst } = planned;
  return {
    ...BLANK_STEP,
    step_id: id,
    timestamp: origin.message.timestamp ?? null,
    decision_evidence: isFirst ? textOrNull(origin.message, "reasoning") : null,
    ...actionOf(origin),
    cost: costOf(planned, prices),
  };
}

/** A step that was read from this format, with each field copied back as it was. */
export function recordedStepOf({ id, origin }: PlannedStep): TraceStep {
  const { message, call, result } = origin;
  const observation = call ? { observation: result?.content ?? null, ...result?.attributes } : {};
  return { ...BLANK_STEP, step_id: id, ...actionOf(origin), ...observation, ...message.attributes };
}
