// What may be set on a check, and which values each kind of option takes.
import type { JsonObject } from "../../base/json.js";
import { suggestion } from "../../base/words.js";
import { type CheckInfo, SEVERITIES } from "./check.js";
import { choice, flag, type Option } from "./options.js";

/** The check's own options, after the two that every check has. */
export function allOptionsOf({ offByDefault, severity, options }: CheckInfo): Readonly<Record<string, Option>> {
  const common = {
    enabled: flag({ en: "Run this check", zh: "启用本项" }, !offByDefault),
    severity: choice({ en: "Severity", zh: "级别" }, SEVERITIES, severity),
  };
  return { ...(common as Record<string, Option>), ...options };
}

/** The rule for one value, as code and as JSON Schema. */
export interface ValueRule {
  /** What is wrong with the value, as the rest of a sentence that starts with its place. */
  fault(value: unknown): string | undefined;
  readonly schema: JsonObject;
}

function rule(expected: string, schema: JsonObject, accepts: (value: unknown) => boolean): ValueRule {
  return { schema, fault: (value) => (accepts(value) ? undefined : `must be ${expected}.`) };
}

export function oneOf(values: readonly string[]): ValueRule {
  return {
    schema: { enum: values },
    fault(value) {
      if (typeof value !== "string") return `must be one of: ${values.join(", ")}.`;
      return values.includes(value) ? undefined : `cannot be "${value}". ${suggestion(value, values)}`;
    },
  };
}

export const TEXT = rule(
  "a text that is not blank",
  { type: "string", pattern: "\\S" },
  (value) => typeof value === "string" && /\S/.test(value),
);

export const FLAG = rule("true or false", { type: "boolean" }, (value) => typeof value === "boolean");

export const COUNT = rule(
  "a whole number, 0 or more",
  { type: "integer", minimum: 0 },
  (value) => typeof value === "number" && Number.isInteger(value) && value >= 0,
);

const RATIO = rule(
  "a number from 0 to 1, such as 0.3 for 30%",
  { type: "number", minimum: 0, maximum: 1 },
  (value) => typeof value === "number" && value >= 0 && value <= 1,
);

function listOf(item: ValueRule): ValueRule {
  return {
    schema: { type: "array", items: item.schema },
    fault(value) {
      if (!Array.isArray(value)) return "must be a list.";
      const index = value.findIndex((entry) => item.fault(entry) !== undefined);
      return index < 0 ? undefined : `item ${index + 1} ${item.fault(value[index])}`;
    },
  };
}

export function ruleOf({ kind, values = [] }: Option): ValueRule {
  const chosen = oneOf(values);
  return { count: COUNT, ratio: RATIO, flag: FLAG, choice: chosen, choices: listOf(chosen), tags: listOf(TEXT) }[kind];
}
