import { parse, TomlError } from "smol-toml";
import { type JsonObject, NestingError, withinNesting } from "../../base/json.js";
import { LIMITS } from "../../base/limits.js";

/** The library counts only brackets, and dotted keys nest too. */
export function parseToml(text: string): JsonObject {
  try {
    return withinNesting(parse(text, { maxDepth: LIMITS.nesting }));
  } catch (error) {
    throw error instanceof TomlError && error.message.includes("excessively nested") ? new NestingError() : error;
  }
}
