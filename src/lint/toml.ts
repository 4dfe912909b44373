import { parse, TomlError } from "smol-toml";
import { type JsonObject, NestingError, nestsDeeper } from "../base/json.js";
import { LIMITS } from "../base/limits.js";

/** The library counts only brackets, and dotted keys nest too. */
export function parseToml(text: string): JsonObject {
  try {
    const table = parse(text, { maxDepth: LIMITS.nesting });
    if (nestsDeeper(table, LIMITS.nesting)) throw new NestingError();
    return table;
  } catch (error) {
    throw error instanceof TomlError && error.message.includes("excessively nested") ? new NestingError() : error;
  }
}
