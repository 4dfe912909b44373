// For formats that people and small scripts write, where "nothing" has many spellings.
import { isObject, type JsonObject } from "../../base/json.js";

/** False for null, false, zero, and an empty string, list or object. */
export function isFilled(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** The fields of `record` other than those that the model holds, as attributes. Nothing, if none is left. */
export function fieldsBeyond(record: JsonObject, ...held: readonly (string | false)[]): JsonObject | undefined {
  const rest = Object.entries(record).filter(([key]) => !held.includes(key));
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}
