// Holds a value against a declared struct.

import { getOrCreate } from "../base/collections.js";
import { asArray, isObject } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import { type FieldType, type Struct, struct } from "./fields.js";
import { compileCheck } from "./quick-check.js";

interface TypeFault {
  /** The keys that lead to the wrong value. */
  readonly path: readonly (string | number)[];
  readonly expected: Wording;
}

const checks = new Map<FieldType | Struct, (value: unknown) => boolean>();

function fits(type: FieldType, value: unknown): boolean {
  if (type.kind === "struct") return getOrCreate(checks, type.struct, () => compileCheck(type.struct))(value);
  const holder = (): Struct => struct("Holder", "", { value: { type, about: "", optional: false } });
  return getOrCreate(checks, type, () => compileCheck(holder()))({ value });
}

const EXPECTED = {
  text: { en: "a string", zh: "字符串" },
  reference: { en: "a string", zh: "字符串" },
  count: { en: "a whole number from 0", zh: "非负整数" },
  number: { en: "a number", zh: "数字" },
  flag: { en: "true or false", zh: "布尔值" },
  json: { en: "present", zh: "存在的值" },
  list: { en: "a list", zh: "列表" },
  map: { en: "an object whose values have the right type", zh: "各值类型正确的对象" },
  struct: { en: "an object", zh: "对象" },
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
  if (type.kind !== "choice") return { path, expected: EXPECTED[type.kind] };
  return { path, expected: { en: `one of ${type.values.join(", ")}`, zh: `以下之一：${type.values.join("、")}` } };
}

/** The first value that does not fit. Fields that are not declared pass, so that a format can gain some. */
export function findTypeFault(declared: Struct, value: unknown): TypeFault | undefined {
  return faultIn({ kind: "struct", struct: declared }, value, []);
}

export function describeTypeFault({ path, expected }: TypeFault): Wording {
  return { en: `/${path.join("/")} must be ${expected.en}`, zh: `/${path.join("/")} 必须是${expected.zh}` };
}
