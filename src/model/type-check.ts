// Holds a value against a declared struct.
import { getOrCreate } from "../base/collections.js";
import { asArray, isObject } from "../base/json.js";
import { type FieldType, type Struct, struct } from "./fields.js";
import { compileCheck } from "./quick-check.js";

interface TypeFault {
  /** The keys that lead to the wrong value. */
  readonly path: readonly (string | number)[];
  readonly expected: string;
}

const checks = new Map<FieldType | Struct, (value: unknown) => boolean>();

function fits(type: FieldType, value: unknown): boolean {
  if (type.kind === "struct") return getOrCreate(checks, type.struct, () => compileCheck(type.struct))(value);
  const holder = (): Struct => struct("Holder", "", { value: { type, about: "", optional: false } });
  return getOrCreate(checks, type, () => compileCheck(holder()))({ value });
}

const EXPECTED = {
  text: "a string",
  reference: "a string",
  count: "a whole number from 0",
  number: "a number",
  flag: "true or false",
  json: "present",
  list: "a list",
  map: "an object whose values have the right type",
  struct: "an object",
} as const;

/** The values inside one of this type, each with its key and its own type. */
function innerValues(type: FieldType, value: unknown): [string | number, FieldType, unknown][] {
  if (type.kind === "list") return asArray(value).map((item, index) => [index, type.item, item]);
  if (type.kind !== "struct" || !isObject(value)) return [];
  return Object.entries(type.struct.fields).flatMap(([name, field]) =>
    field.optional && value[name] === undefined ? [] : [[name, field.type, value[name]]],
  );
}

function faultIn(type: FieldType, value: unknown, path: TypeFault["path"]): TypeFault | undefined {
  if (fits(type, value)) return undefined;
  for (const [key, innerType, inner] of innerValues(type, value)) {
    const fault = faultIn(innerType, inner, [...path, key]);
    if (fault) return fault;
  }
  return { path, expected: type.kind === "choice" ? `one of ${type.values.join(", ")}` : EXPECTED[type.kind] };
}

/** The first value that does not fit. Fields that are not declared pass, so that a format can gain some. */
export function findTypeFault(declared: Struct, value: unknown): TypeFault | undefined {
  return faultIn({ kind: "struct", struct: declared }, value, []);
}

export function describeTypeFault({ path, expected }: TypeFault): string {
  return `/${path.join("/")} must be ${expected}`;
}
