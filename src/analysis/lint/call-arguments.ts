// What the rules on arguments need to know of how a call was recorded.
import { asObject, isObject, type JsonObject } from "../../base/json.js";
import { brokeOff } from "../../model/messages.js";
import type { Call } from "../../model/run/thread.js";

export const callEvidence = ({ tool, part }: Call): JsonObject => ({ tool: tool.name, call_id: part.callId });

/** The schema that the input records for this call, else for its tool. */
export function recordedSchemaOf({ part, tool }: Call): unknown {
  return part.inputSchema ?? tool.recordedSchema;
}

export function schemaOf(call: Call): unknown {
  const schema = call.tool.spec?.schema ?? recordedSchemaOf(call);
  return isObject(schema) && Object.keys(schema).length === 0 ? undefined : schema;
}

export const takesText = (call: Call): boolean => call.tool.freeText || asObject(schemaOf(call)).type === "string";

/** The reply was stopped from outside, so the model may not have finished writing the call. */
export function wasCutShort({ message, result }: Call): boolean {
  return brokeOff(message) || result?.part.failure === "cancelled";
}

/** The model's text is not a JSON object, where the tool takes one. */
export function isMalformed(call: Call): boolean {
  const { malformed, rawArguments, arguments: args } = call.part;
  if (takesText(call)) return false;
  if (malformed) return true;
  if (!rawArguments || args === undefined || isObject(args) || args === rawArguments) return false;
  // Some providers write `null` for a call with no arguments.
  return args !== null && (asObject(schemaOf(call)).type ?? "object") === "object";
}

export const hidesArguments = ({ part }: Call): boolean =>
  part.arguments === undefined && part.rawArguments === undefined;
