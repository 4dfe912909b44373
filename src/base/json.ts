// Reading values of unknown shape. Each `as…` gives undefined, or an empty value, where the shape is another.
import { InputError } from "./errors.js";
import { LIMITS } from "./limits.js";
import { isLong, isNumeric, parseValidJson, replaceOutsideStrings, stringifyJson } from "./long-integers.js";

export type JsonObject = { readonly [key: string]: unknown };

const NO_FIELDS: JsonObject = Object.freeze({});
const NO_ITEMS: readonly unknown[] = Object.freeze([]);

export function isAbsent(value: unknown): value is undefined | null {
  return value === undefined || value === null;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  // It runs ten times for each record, so it spares the call of `isObject`.
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : NO_FIELDS;
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : NO_ITEMS;
}

/** The items of a list that are objects. */
export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A name or an id: a string that is not empty, or a number written out. */
export function asName(value: unknown): string | undefined {
  if (typeof value === "string") return value === "" ? undefined : value;
  return value !== undefined && isNumeric(value) ? String(value) : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return isNumeric(value) && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

/** A whole number that is not negative. Some exporters write it as text. */
export function asCount(value: unknown): number | undefined {
  if (typeof value === "string") return /^\d{1,15}$/.test(value) ? Number(value) : undefined;
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;
}

export function asBoolean(value: unknown): boolean | undefined {
  return typeof value === "boolean" ? value : undefined;
}

/** Looks up a key that came from input, which may be `constructor` or no string at all. */
export function lookUp<Value>(table: Readonly<Record<string, Value>>, key: unknown): Value | undefined {
  return typeof key === "string" && Object.hasOwn(table, key) ? table[key] : undefined;
}

export class NestingError extends InputError {
  constructor() {
    super({
      en: `it nests deeper than the limit of ${LIMITS.nesting} levels. No agent writes that, so check what produced it`,
      zh: `嵌套超过 ${LIMITS.nesting} 层的上限。没有智能体会写出这样的内容，请检查它是怎么生成的`,
    });
  }
}

/** One walk serves two ends: it throws if the value nests deeper than `levels`, and says if it holds a long number. */
function survey(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return isLong(value);
  if (levels === 0) throw new NestingError();
  let holdsLong = false;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== "string" && survey(item, levels - 1)) holdsLong = true;
    return holdsLong;
  }
  for (const key in value) {
    const item = (value as JsonObject)[key];
    if (typeof item !== "string" && survey(item, levels - 1)) holdsLong = true;
  }
  return holdsLong;
}

/** The value, unless it nests past the limit. All later code may then recurse. */
export function withinNesting<Value>(value: Value): Value {
  survey(value, LIMITS.nesting);
  return value;
}

/** Within the limit of nesting, and with a bigint for each integer that a number would round. */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  return survey(value, LIMITS.nesting) ? parseValidJson(text) : value;
}

const NON_FINITE = /(?<=[\s:,[])(?:NaN|-?Infinity)(?=[\s,\]}])/g;

/** As `parseJson`, for a log. Python writes `NaN` and `Infinity` bare, and each becomes null, as JavaScript writes it. */
export function parseLoggedJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    const mended = replaceOutsideStrings(text, NON_FINITE, () => "null");
    if (mended === text) throw error;
    return parseJson(mended);
  }
}

/** The value that `text` spells, or undefined if it is no JSON. */
export function tryJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** As `tryJson`, without the cost of an exception for ordinary prose. The text `null` spells no value. */
export function spelledJson(text: string | undefined): unknown {
  return text !== undefined && /^\s*(?:[[{"\d-]|true|false)/.test(text) ? tryJson(text) : undefined;
}

/** Many producers store an object or a list as JSON in a string. Any other value comes back as it is. */
export function unwrapJson(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? (tryJson(value) ?? value) : value;
}

/** A string as it is, and any other value as JSON text. Null and undefined are absent. */
export function asContent(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  return typeof value === "string" ? value : stringifyJson(value);
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (!isObject(value)) return typeof value === "bigint" ? String(value) : (JSON.stringify(value) ?? "null");
  const fields = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${fields.join()}}`;
}

/** In `JSON.stringify` output, an escaped backslash or the escape of a surrogate that has no partner. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;

/** JSON for other programs to read: a lone surrogate, which many of them refuse, becomes U+FFFD. */
export function toJson(value: unknown, indent?: number): string {
  const text = stringifyJson(value, indent);
  return text.includes("\\ud") ? text.replace(LONE_SURROGATE, (found) => (found === "\\\\" ? found : "\ufffd")) : text;
}
