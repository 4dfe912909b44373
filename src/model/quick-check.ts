// Every model passes through the type check. One function for each struct, with the field names spelt out, runs
// several times faster than a walk over the declaration. The source text is made from the metamodel alone.
import { type FieldType, type Struct, structsUnder } from "./fields.js";

/** An expression that is true if the variable `value` has the type. */
function testOf(type: FieldType): string {
  switch (type.kind) {
    case "text":
    case "reference":
      return 'typeof value === "string"';
    case "count":
      return "Number.isInteger(value) && value >= 0";
    case "number":
      return "Number.isFinite(value)";
    case "flag":
      return 'typeof value === "boolean"';
    case "json":
      return "value !== undefined";
    case "choice":
      return type.values.map((allowed) => `value === ${JSON.stringify(allowed)}`).join(" || ");
    case "list":
      return `Array.isArray(value) && value.every((value) => ${testOf(type.item)})`;
    case "map":
      return `isObject(value) && Object.values(value).every((value) => ${testOf(type.item)})`;
    case "struct":
      return `is${type.struct.name}(value)`;
  }
}

function functionFor({ name, fields }: Struct): string {
  const tests = Object.entries(fields).map(
    ([field, { type, optional }]) =>
      `value = object.${field}; if (${optional ? "value !== undefined && " : ""}!(${testOf(type)})) return false;`,
  );
  return `function is${name}(object) { if (!isObject(object)) return false; let value; ${tests.join(" ")} return true; }`;
}

/** Says whether a value fits a struct, and not where it fails to. */
export function compileCheck(root: Struct): (value: unknown) => boolean {
  const isObject = 'const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);';
  return new Function(`${isObject} ${structsUnder(root).map(functionFor).join("\n")} return is${root.name};`)();
}
