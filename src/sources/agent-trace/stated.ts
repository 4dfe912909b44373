// What a trace states of its run, beside the conversation: states, costs, latency and tokens.

import { groupBy, sum, unlessEmpty } from "../../base/collections.js";
import { asContent, asCount, asNumber, asObject, asString, type JsonObject } from "../../base/json.js";
import type { Stated } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { addCounts, knownUsage } from "../../model/usage.js";
import type { StatedAmount, StatedCost, Usage } from "../../model/values.js";

function latencyOf(metrics: JsonObject, steps: readonly Message[]): StatedAmount | undefined {
  const total = asNumber(metrics.total_latency_ms);
  if (total !== undefined) return { amount: total, complete: true };
  const actions = steps.filter(({ attributes }) => attributes?.action_type);
  if (actions.length === 0) return undefined;
  const amount = actions.reduce<number | undefined>((sofar, { durationMs }) => addCounts(sofar, durationMs), undefined);
  return { amount, complete: actions.every(({ durationMs }) => durationMs !== undefined) };
}

/** The trace's total, or else the sum of its steps. */
function costsOf(metrics: JsonObject, steps: readonly Message[]): StatedCost[] | undefined {
  const total = asObject(metrics.estimated_cost);
  const ofStep = ({ attributes }: Message): JsonObject => asObject(asObject(attributes?.cost).estimated_cost);
  const stated = asNumber(total.amount) === undefined ? steps.map(ofStep) : [total];
  const usable = stated.filter(({ currency, amount }) => asString(currency) && (asNumber(amount) ?? -1) >= 0);
  const byCurrency = [...groupBy(usable, ({ currency }) => String(currency).toUpperCase())];
  return unlessEmpty(
    byCurrency.map(([currency, costs]) => ({
      amount: sum(costs.map(({ amount }) => Number(amount))),
      currency,
      complete: costs.length === stated.length && costs.every(({ complete }) => complete !== false),
      withTools: true,
    })),
  );
}

/** Sets each step's states from its attributes, and returns the fields of the trajectory. */
export function declareTraceFields(trace: JsonObject, messages: readonly Message[]): Stated {
  for (const message of messages) {
    message.stateBefore = message.attributes?.state_before ?? undefined;
    message.stateAfter = message.attributes?.state_after ?? undefined;
  }
  const steps = messages.filter(({ author, derived }) => author === "model" && !derived);
  return {
    finalResponse: asContent(trace.final_response) || undefined,
    initialState: trace.initial_state ?? undefined,
    finalState: trace.final_state ?? undefined,
    statedLatency: latencyOf(asObject(trace.metrics), steps),
    statedCosts: costsOf(asObject(trace.metrics), steps),
  };
}

export function usageOutsideSteps({ metrics }: JsonObject): Usage | undefined {
  const { input_tokens, output_tokens } = asObject(asObject(metrics).tokens_outside_steps);
  return knownUsage({ inputTokens: asCount(input_tokens), outputTokens: asCount(output_tokens) });
}
