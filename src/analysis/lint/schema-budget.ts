// Bounds the work on a schema, since a few lines of `$ref` in a log can ask for years of it.
// Work is counted in steps and not in time, so that the result is the same on any machine.
import type { Ajv, CodeKeywordDefinition, FuncKeywordDefinition, SchemaValidateFunction } from "ajv";
import { canonicalJson, isObject, toJson } from "../../base/json.js";

const COMPILE_STEPS = 30_000;
/** For one value. A longer one is given more. */
const STEPS = { least: 200_000, perCharacter: 200, most: 50_000_000 } as const;
const CHARACTERS_IN_A_STEP = 16;
/** A long `enum` is one quick loop. */
const VALUES_IN_A_STEP = 50;
/** Errors fill memory, and at a reference the validator copies all that it has so far. */
const ERRORS_IN_A_STEP = { held: 500, copied: 10 } as const;

export class OverBudget extends Error {}

function stepsOver(value: unknown): number {
  if (typeof value === "string") return value.length / CHARACTERS_IN_A_STEP;
  if (Array.isArray(value)) return value.length;
  return isObject(value) ? Object.keys(value).length : 0;
}

export class Budget {
  #spent = 0;
  #limit?: number;

  constructor(readonly value: unknown) {}

  spend(steps: number): void {
    this.#spent += steps;
    if (this.#spent <= STEPS.least) return;
    this.#limit ??= Math.min(STEPS.most, STEPS.least + STEPS.perCharacter * toJson(this.value).length);
    if (this.#spent > this.#limit) throw new OverBudget();
  }
}

/** The validator's own `uniqueItems` compares every pair. */
export function withLinearUniqueItems(validator: Ajv, spend?: (steps: number) => void): Ajv {
  const validate: SchemaValidateFunction = (wanted: boolean, items: readonly unknown[]): boolean => {
    const seen = new Map<string, number>();
    for (const [index, item] of wanted ? items.entries() : []) {
      const text = canonicalJson(item);
      spend?.(stepsOver(text));
      if (seen.has(text)) {
        const first = seen.get(text);
        const message = `must NOT have duplicate items (items ## ${first} and ${index} are identical)`;
        validate.errors = [{ keyword: "uniqueItems", message, params: { first, again: index } }];
        return false;
      }
      seen.set(text, index);
    }
    return true;
  };
  const keyword: FuncKeywordDefinition = { keyword: "uniqueItems", type: "array", schemaType: "boolean", validate };
  return validator.removeKeyword("uniqueItems").addKeyword(keyword);
}

/** Makes each keyword pay: as it is compiled, which may throw OverBudget, and through `spend` each time that it runs. */
export function meterKeywords(
  validator: Ajv,
  { _ }: Pick<typeof import("ajv"), "_">,
  spend: (steps: number) => void,
): void {
  const pay = (steps: number, data: unknown): void => spend(steps + stepsOver(data));
  let compiled = 0;
  for (const keyword of Object.keys(validator.RULES.all)) {
    // Each validator has its own copy of a definition.
    const definition = validator.getKeyword(keyword);
    if (typeof definition !== "object" || !("code" in definition)) continue;
    const { code }: CodeKeywordDefinition = definition;
    const errorsInAStep = /ref$/i.test(keyword) ? ERRORS_IN_A_STEP.copied : ERRORS_IN_A_STEP.held;
    definition.code = (context, type): void => {
      const { gen, data, schema } = context;
      const steps = 1 + stepsOver(schema) / (keyword === "enum" ? VALUES_IN_A_STEP : 1);
      compiled += steps;
      if (compiled > COMPILE_STEPS) throw new OverBudget();
      gen.code(_`${gen.scopeValue("func", { ref: pay })}(${steps} + errors / ${errorsInAStep}, ${data})`);
      code.call(definition, context, type);
    };
  }
}
