// Every model passes through the type check. One function for each struct, with the field names spelt out, runs
// several times faster than a walk over the declaration. The source text is made from the metamodel alone.
import { type FieldType, type Struct, structsUnder } from "./fields.js";

const IS_OBJECT = 'typeof value === "object" && value !== null && !isArray(value)';

const requiring = (condition: string): string => `if (!(${condition})) return false;`;

/** A loop and no callback, which costs a closure for each list. */
function forEach(list: string, item: FieldType): string {
  return `for (let items = ${list}, index = 0; index < items.length; index++) { value = items[index]; ${testOf(item)} }`;
}

/** Statements that return false unless the variable `value` has the type. They may change that variable. */
function testOf(type: FieldType): string {
  switch (type.kind) {
    case "text":
    case "reference":
      return requiring('typeof value === "string"');
    case "count":
      return requiring('typeof value === "number" && value >= 0 && value % 1 === 0');
    case "number":
      return requiring("Number.isFinite(value)");
    case "flag":
      return requiring('typeof value === "boolean"');
    case "json":
      return requiring("value !== undefined");
    case "choice":
      return requiring(type.values.map((allowed) => `value === ${JSON.stringify(allowed)}`).join(" || "));
    case "list":
      return requiring("isArray(value)") + forEach("value", type.item);
    case "map":
      return requiring(IS_OBJECT) + forEach("Object.values(value)", type.item);
    case "struct":
      return requiring(`is${type.struct.name}(value)`);
  }
}

function functionFor({ name, fields }: Struct): string {
  const tests = Object.entries(fields).map(
    ([field, { type, optional }]) =>
      `value = object.${field}; ${optional ? "if (value !== undefined)" : ""} { ${testOf(type)} }`,
  );
  return `function is${name}(object) { let value = object; ${requiring(IS_OBJECT)} ${tests.join(" ")} return true; }`;
}

/** Says whether a value fits a struct, and not where it fails to. */
export function compileCheck(root: Struct): (value: unknown) => boolean {
  return new Function("isArray", `${structsUnder(root).map(functionFor).join("\n")} return is${root.name};`)(
    Array.isArray,
  );
}
