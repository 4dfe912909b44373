// Walks a call's arguments together with their schema, to find what is declared of each value.
import { asArray, asObject, asString, isObject, type JsonObject, lookUp } from "../../../base/json.js";
import { isNumeric } from "../../../base/long-integers.js";
import type { Call } from "../../../model/run/thread.js";
import { resolveRef } from "../schema-places.js";

export interface Argument {
  /** Its place, such as `lines[1].part`. */
  readonly field: string;
  /** The nearest key above it. */
  readonly name: string;
  readonly value: string | number | bigint;
  readonly origin?: string;
}

/** False for a branch of `anyOf` or `oneOf` that the value's type or a constant field rules out. */
function mayFit(branch: JsonObject, value: unknown): boolean {
  if (branch.type === "null") return false;
  return Object.entries(asObject(branch.properties)).every(([key, field]) => {
    const { const: only, enum: listed = only === undefined ? undefined : [only] } = asObject(field);
    const given = lookUp(asObject(value), key);
    return listed === undefined || given === undefined || asArray(listed).includes(given);
  });
}

/** The schemas and all that they refer to. Iterating a Set also visits later additions, each once, so cycles end. */
function applicableSchemas(schemas: readonly unknown[], root: unknown, value: unknown): JsonObject[] {
  if (!schemas.some(isObject)) return [];
  const found = new Set(schemas.filter(isObject));
  for (const schema of found) {
    const branches = [...asArray(schema.anyOf), ...asArray(schema.oneOf)].filter((branch) =>
      [branch, resolveRef(root, asObject(branch))].every((form) => mayFit(asObject(form), value)),
    );
    for (const next of [resolveRef(root, schema), ...asArray(schema.allOf), ...branches])
      if (isObject(next)) found.add(next);
  }
  return [...found];
}

function itemSchema({ prefixItems, items, additionalItems }: JsonObject, index: number): unknown {
  return Array.isArray(items) ? (items[index] ?? additionalItems) : (asArray(prefixItems)[index] ?? items);
}

const fieldSchema = ({ properties, additionalProperties }: JsonObject, key: string): unknown =>
  lookUp(asObject(properties), key) ?? additionalProperties;

const fieldUnder = (parent: string, key: string): string => (parent === "" ? key : `${parent}.${key}`);

function annotationOf(schemas: readonly JsonObject[]): string | undefined {
  const origins = schemas.map((schema) => asString(schema["x-value-origin"]));
  return origins.includes("generated") ? "generated" : origins.find((origin) => origin !== undefined);
}

/** Every string and number that `const` or `enum` does not fix. Nested values inherit their field's origin. */
export function argumentsOf({ part, tool }: Call): Argument[] {
  const found: Argument[] = [];
  const declared = tool.spec?.valueOrigins;
  const visit = (value: unknown, given: readonly unknown[], field: string, name: string, above?: string): void => {
    const schemas = applicableSchemas(given, tool.schema, value);
    if (schemas.some((schema) => "const" in schema || "enum" in schema)) return;
    const origin = (declared ? declared.get(field) : annotationOf(schemas)) ?? above;
    if (typeof value === "string" || isNumeric(value)) found.push({ field, name, value, origin });
    else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        const inner = schemas.map((schema) => itemSchema(schema, index));
        visit(item, inner, `${field}[${index}]`, name, origin);
      }
    } else {
      for (const [key, item] of Object.entries(asObject(value))) {
        const inner = schemas.map((schema) => fieldSchema(schema, key));
        visit(item, inner, fieldUnder(field, key), key, origin);
      }
    }
  };
  visit(part.arguments, [tool.schema], "", "");
  return found;
}
