// Older models hold some facts only in `attributes`. This sets the fields that a reader sets today.

import { asCount } from "../../base/json.js";
import type { Model } from "../../model/document.js";
import type { Trajectory } from "../../model/metamodel.js";
import { addUsage } from "../../model/usage.js";
import { declareTraceFields, usageOutsideSteps } from "../agent-trace/stated.js";
import { declareStepFields } from "../native/fields.js";
import { keepRowWeight, keepWeight } from "../shared/runs.js";

function migrateAgentTrace(trajectory: Trajectory): void {
  const { attributes = {}, messages, loc } = trajectory;
  for (const message of messages) {
    if (/\/(?:goal|final_response)$/.test(message.loc.pointer ?? "")) message.derived = true;
  }
  Object.assign(trajectory, declareTraceFields(attributes, messages));
  const usage = usageOutsideSteps(attributes);
  // A model that was migrated and stored again keeps its rule version.
  if (!usage || trajectory.sideCalls) return;
  trajectory.sideCalls = [{ purpose: "other", usage, loc }];
  trajectory.usage = addUsage(trajectory.usage, usage);
}

function migrateTrajectory(trajectory: Trajectory): void {
  const [source] = trajectory.format.split("/");
  if (source === "agent-trace") migrateAgentTrace(trajectory);
  for (const message of trajectory.messages) {
    if (source === "atif") message.modelCalls ??= asCount(message.attributes?.llm_call_count);
    for (const part of message.parts) {
      if (source === "native") declareStepFields(part);
      else if (part.attributes?.fromToolSpan) part.rawArgumentsFrom = "tool";
    }
  }
}

function migrateWeights({ format, messages, attributes }: Trajectory): void {
  if (!/^(openai|anthropic|sharegpt)\//.test(format)) return;
  for (const message of messages) keepWeight(message, message.attributes?.weight);
  keepRowWeight(messages, attributes?.weight);
}

export function migrated(model: Model): Model {
  if (model.provenance.ruleVersion === "1") model.trajectories.forEach(migrateTrajectory);
  model.trajectories.forEach(migrateWeights);
  return model;
}
