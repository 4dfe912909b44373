// Holds a value against a declared struct. Checkers are made once, since every model passes through them.
import { obtain } from "../base/collections.js";
import { isObject } from "../base/json.js";
import type { FieldType, Struct } from "./fields.js";

export interface TypeFault {
  /** The keys that lead to the wrong value. */
  readonly path: (string | number)[];
  readonly expected: string;
}

type Check = (value: unknown) => TypeFault | undefined;

const fault = (expected: string): TypeFault => ({ path: [], expected });

function under(key: string | number, inner: TypeFault): TypeFault {
  inner.path.unshift(key);
  return inner;
}

function checkItems(checkItem: Check): Check {
  return (value) => {
    if (!Array.isArray(value)) return fault("a list");
    for (let index = 0; index < value.length; index++) {
      const inner = checkItem(value[index]);
      if (inner) return under(index, inner);
    }
    return undefined;
  };
}

function checkEntries(checkItem: Check): Check {
  const checkValues = checkItems(checkItem);
  return (value) => {
    if (!isObject(value)) return fault("an object");
    const inner = checkValues(Object.values(value));
    return inner && fault(`an object whose values are each ${inner.expected}`);
  };
}

function checkFields(struct: Struct): Check {
  const fields = Object.entries(struct.fields);
  const checks = new Map(fields.map(([name, { type, optional }]) => [name, { check: checkOf(type), optional }]));
  const required = fields.filter(([, { optional }]) => !optional).map(([name]) => name);
  return (value) => {
    if (!isObject(value)) return fault(`a ${struct.name}`);
    let present = 0;
    for (const name in value) {
      const held = value[name];
      const field = held === undefined ? undefined : checks.get(name);
      if (!field) continue;
      const inner = field.check(held);
      if (inner) return under(name, inner);
      if (!field.optional) present++;
    }
    if (present === required.length) return undefined;
    return under(required.find((name) => value[name] === undefined) ?? "", fault("present"));
  };
}

const structChecks = new Map<Struct, Check>();

function checkOf(type: FieldType): Check {
  switch (type.kind) {
    case "text":
    case "reference":
      return (value) => (typeof value === "string" ? undefined : fault("a string"));
    case "count":
      return (value) => (Number.isInteger(value) && Number(value) >= 0 ? undefined : fault("a whole number from 0"));
    case "number":
      return (value) => (Number.isFinite(value) ? undefined : fault("a number"));
    case "flag":
      return (value) => (typeof value === "boolean" ? undefined : fault("true or false"));
    case "json":
      return () => undefined;
    case "choice":
      return (value) => (type.values.includes(value as string) ? undefined : fault(`one of ${type.values.join(", ")}`));
    case "list":
      return checkItems(checkOf(type.item));
    case "map":
      return checkEntries(checkOf(type.item));
    case "struct":
      return obtain(structChecks, type.struct, () => checkFields(type.struct));
  }
}

/** The first value that does not fit. Fields that are not declared pass, so that a format can gain some. */
export function findTypeFault(struct: Struct, value: unknown): TypeFault | undefined {
  return checkOf({ kind: "struct", struct })(value);
}

export function describeTypeFault({ path, expected }: TypeFault): string {
  return `/${path.join("/")} must be ${expected}`;
}
