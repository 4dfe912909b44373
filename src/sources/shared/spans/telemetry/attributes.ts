import { getOrCreate } from "../../../../base/collections.js";
import { asArray, asCount, asName, asObject, asObjects, isAbsent, isObject } from "../../../../base/json.js";
import { integerOf } from "../../../../base/long-integers.js";

/** What an instrumentor writes in place of content that it was told to hide. */
const HIDDEN = "__REDACTED__";

/** OTLP wraps each value in an object that names its type. */
function unwrapped(wrapper: unknown): unknown {
  if (!isObject(wrapper)) return wrapper;
  const { stringValue, intValue, doubleValue, boolValue, bytesValue, arrayValue, kvlistValue } = wrapper;
  if (arrayValue) return asArray(asObject(arrayValue).values).map(unwrapped);
  if (kvlistValue) return Object.fromEntries(pairsOf(asObject(kvlistValue).values));
  const whole = typeof intValue === "string" && /^-?\d+$/.test(intValue) ? integerOf(intValue) : intValue;
  return stringValue ?? whole ?? doubleValue ?? boolValue ?? bytesValue;
}

function pairsOf(written: unknown): [string, unknown][] {
  if (isObject(written)) return Object.entries(written);
  return asObjects(written).map(({ key, value }) => [asName(key) ?? "", unwrapped(value)]);
}

/** A span's attributes under dotted keys, whether they were written flat, nested, half-nested or as OTLP pairs. */
export class Attributes {
  readonly #values = new Map<string, unknown>();

  constructor(written?: unknown) {
    for (const [key, value] of pairsOf(written)) this.#add(key, value);
  }

  /** The value of the first of these keys that has one. */
  get(...keys: readonly string[]): unknown {
    return this.#values.get(keys.find((key) => this.#values.has(key)) ?? "");
  }

  name(...keys: readonly string[]): string | undefined {
    return asName(this.get(...keys));
  }

  count(...keys: readonly string[]): number | undefined {
    return asCount(this.get(...keys));
  }

  /** The items `prefix.0.…`, `prefix.1.…`, in the order of their numbers. */
  list(prefix: string): Attributes[] {
    const items = new Map<number, Attributes>();
    const start = `${prefix}.`;
    for (const [key, value] of this.#values) {
      const end = key.startsWith(start) ? key.indexOf(".", start.length) : -1;
      const index = end < 0 ? undefined : asCount(key.slice(start.length, end));
      if (index !== undefined) getOrCreate(items, index, () => new Attributes()).#values.set(key.slice(end + 1), value);
    }
    return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  #add(key: string, value: unknown): void {
    if (key === "" || isAbsent(value) || value === HIDDEN) return;
    this.#values.set(key, value);
    if (typeof value === "object")
      for (const [inner, item] of Object.entries(value)) this.#add(`${key}.${inner}`, item);
  }
}
