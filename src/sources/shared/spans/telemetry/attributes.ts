import { getOrCreate } from "../../../../base/collections.js";
import {
  asArray,
  asCount,
  asName,
  asObject,
  asObjects,
  isAbsent,
  isObject,
  type JsonObject,
} from "../../../../base/json.js";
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
  /** The keys that were asked for, each with all that lies under it. */
  readonly #asked = new Set<string>();

  constructor(written?: unknown) {
    for (const [key, value] of pairsOf(written)) this.#add(key, value);
  }

  /** The value of the first of these keys that has one. */
  get(...keys: readonly string[]): unknown {
    for (const key of keys) this.#asked.add(key);
    return this.#values.get(keys.find((key) => this.#values.has(key)) ?? "");
  }

  name(...keys: readonly string[]): string | undefined {
    return asName(this.get(...keys));
  }

  /** The plain values under any of these prefixes, by the rest of their keys. */
  under(...prefixes: readonly string[]): JsonObject {
    const found: [string, unknown][] = [];
    for (const prefix of prefixes) {
      this.#asked.add(prefix);
      const start = `${prefix}.`;
      for (const [key, value] of this.#values)
        if (typeof value !== "object" && key.startsWith(start)) found.push([key.slice(start.length), value]);
    }
    return Object.fromEntries(found.toReversed());
  }

  /** The items `prefix.0.…`, `prefix.1.…`, in the order of their numbers. */
  list(prefix: string): Attributes[] {
    const items = new Map<number, Attributes>();
    const start = `${prefix}.`;
    for (const [key, value] of this.#values) {
      const end = key.startsWith(start) ? key.indexOf(".", start.length) : -1;
      const index = end < 0 ? undefined : asCount(key.slice(start.length, end));
      if (index === undefined) continue;
      getOrCreate(items, index, () => new Attributes()).#values.set(key.slice(end + 1), value);
      this.#asked.add(key);
    }
    return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  /** The values of `prefix.0`, `prefix.1`, …, up to the first number that has none. */
  values(prefix: string): unknown[] {
    const values: unknown[] = [];
    while (this.#values.has(`${prefix}.${values.length}`)) values.push(this.get(`${prefix}.${values.length}`));
    return values;
  }

  /** The texts that nothing has asked for so far, for the check of unknown keys. */
  unread(): JsonObject {
    return Object.fromEntries(
      [...this.#values].filter(([key, value]) => typeof value === "string" && !this.#isAsked(key)),
    );
  }

  #isAsked(key: string): boolean {
    // Our keys have few dots. Looking no deeper keeps a key of many dots linear.
    const steps = key.split(".", 8);
    return this.#asked.has(key) || steps.some((_, end) => this.#asked.has(steps.slice(0, end + 1).join(".")));
  }

  #add(key: string, value: unknown): void {
    if (key === "" || isAbsent(value) || value === HIDDEN) return;
    this.#values.set(key, value);
    if (typeof value === "object")
      for (const [inner, item] of Object.entries(value)) this.#add(`${key}.${inner}`, item);
  }
}
