// The fields of a step that the model declares, beside its name, arguments and content.

import { asCount, asObject, asString, isObject, type JsonObject, spelledJson } from "../../base/json.js";
import type { Part } from "../../model/metamodel.js";
import { isFilled } from "../shared/filled.js";
export const httpStatusOf = ({ http_status }: JsonObject): number | undefined =>
  asCount(asString(http_status)?.trim() ?? http_status);

/** Sets them on a call or a result, from its attributes. */
export function declareStepFields(part: Part): void {
  const step = asObject(part.attributes);
  if (part.partType === "tool_use") {
    part.inputSchema = isObject(step.schema) ? step.schema : undefined;
    if (part.rawArguments !== undefined && isFilled(step.args_unavailable)) part.rawArgumentsFrom = "exporter";
  } else if (part.partType === "tool_result") {
    part.httpStatus = httpStatusOf(step);
    part.error = step.error ?? undefined;
    // The attributes hold the content only if it is no string.
    part.quoted = (step.content === undefined && spelledJson(part.content) !== undefined) || undefined;
  }
}
