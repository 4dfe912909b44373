// Validates what users write: settings, cases, price lists and plugins. It loads zod, so import its users on demand.
import * as z from "zod";
import { mapValues } from "./collections.js";
import { ShapeError } from "./errors.js";
import { asNumber, isObject, type JsonObject } from "./json.js";
import { verbatim, type Wording } from "./languages.js";
import { didYouMean, joined } from "./words.js";

export type Path = readonly PropertyKey[];

/** A message lists no more faults or keys than this. */
const LISTED = 10;
const NO_HINT = verbatim("");

/** A message for zod, which holds only texts. Each is the rest of a sentence that starts with the value's place. */
export const zodMessage = (fault: Wording): string => JSON.stringify(fault);

/** The reverse of `zodMessage`. */
export function faultIn({ message }: z.core.$ZodIssue): Wording {
  return message.startsWith('{"en":') ? (JSON.parse(message) as Wording) : verbatim(message);
}

const WRONG_VERSION = zodMessage({
  en: "must be 1. A later format needs a later trajkit.",
  zh: "必须是 1。更新的格式需要更新版本的 trajkit。",
});

export function mustBe({ en, zh }: Wording): { error: string } {
  return { error: zodMessage({ en: `must be ${en}.`, zh: `必须是${/^[!-~]/.test(zh) ? " " : ""}${zh}。` }) };
}

export function such<Value>(expected: Wording, accepts: (value: unknown) => boolean): z.ZodType<Value> {
  return z.custom<Value>(accepts, mustBe(expected));
}

export const AN_OBJECT: Wording = { en: "an object", zh: "一个对象" };

export const versionOne = z.literal(1, WRONG_VERSION);
export const flag = z.boolean(mustBe({ en: "true or false", zh: "true 或 false" }));
export const anyText = z.string(mustBe({ en: "a text", zh: "文本" }));
export const text = z.string(mustBe({ en: "a text that is not blank", zh: "非空文本" })).regex(/\S/);
export const count = z.int(mustBe({ en: "a whole number, 0 or more", zh: "不小于 0 的整数" })).min(0);
export const amount = z.preprocess(
  (value) => asNumber(value) ?? value,
  z
    .number(mustBe({ en: "a number, 0 or more, with no unit or quotes", zh: "不小于 0 的数字，且不带单位和引号" }))
    .min(0),
);
export const anObject = such<JsonObject>(AN_OBJECT, isObject);

export const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item, mustBe({ en: "a list", zh: "一个列表" }));

/** An object with any keys. */
export const mapOf = <Item extends z.ZodType>(item: Item): z.ZodRecord<z.ZodString, Item> =>
  z.record(z.string(), item, mustBe(AN_OBJECT));

export function among<const Value extends string>(values: readonly Value[], hint: Wording = NO_HINT): z.ZodType<Value> {
  const faultOf = (input: unknown): Wording => {
    if (typeof input !== "string")
      return { en: `must be one of: ${values.join(", ")}.`, zh: `必须是以下之一：${values.join("、")}。` };
    const near = didYouMean(input, values);
    return { en: `cannot be "${input}". ${near.en}${hint.en}`, zh: `不能是“${input}”。${near.zh}${hint.zh}` };
  };
  return z.enum(values, { error: ({ input }) => zodMessage(faultOf(input)) });
}

/** An object with no other keys, since a misspelt one would be ignored unseen. */
export function objectOf<Fields extends z.ZodRawShape>(
  fields: Fields,
  noun: Wording = { en: "key", zh: "键" },
  hint: Wording = NO_HINT,
): z.ZodObject<Fields, z.core.$strict> {
  const keys = Object.keys(fields);
  const unknownKey = (key: string): Wording => {
    const near = didYouMean(key, keys);
    return {
      en: `has no ${noun.en} "${key}". ${near.en}${hint.en}`,
      zh: `中没有“${key}”这个${noun.zh}。${near.zh}${hint.zh}`,
    };
  };
  const withKeys = {
    en: `an object with ${noun.en}s from: ${keys.join(", ")}`,
    zh: `一个对象，可用的${noun.zh}有：${keys.join("、")}`,
  };
  return z.strictObject(fields, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? zodMessage(joined(issue.keys.slice(0, LISTED).map(unknownKey), { en: " It ", zh: "其" }))
        : mustBe(keys.length > LISTED ? AN_OBJECT : withKeys).error,
  });
}

/** A check for `.check()`. `faultOf` gives what is wrong, if anything is, and the path to it from the value. */
export function rule<Value>(
  faultOf: (value: Value) => readonly [Wording, ...Path] | false | undefined,
): z.core.CheckFn<Value> {
  return ({ value, issues }) => {
    const [fault, ...path] = (issues.length === 0 && faultOf(value)) || [];
    if (fault) issues.push({ code: "custom", input: value, message: zodMessage(fault), path });
  };
}

interface Whole {
  /** What to call the value itself. A key or a variable is the same in every language. */
  readonly name: Wording | string;
  /** Whether the places inside it start with that name, as in code. */
  readonly isVariable?: boolean;
  lineOf?(path: Path): number;
}

function describe(issue: z.core.$ZodIssue, { name, isVariable, lineOf }: Whole): Wording {
  const { path, input } = issue;
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const place = mapValues(typeof name === "string" ? verbatim(name) : name, (whole) =>
    isVariable || !steps.startsWith(".") ? whole + steps : steps.slice(1),
  );
  const line = lineOf?.(issue.code === "unrecognized_keys" ? [...path, ...issue.keys.slice(0, 1)] : path);
  const [{ en, zh }, isMissing] = [faultIn(issue), input === undefined];
  return {
    en: `${line ? `line ${line}: ` : ""}${place.en} ${isMissing ? "is missing. It " : ""}${en}`,
    zh: `${line ? `第 ${line} 行：` : ""}${isMissing ? `缺少 ${place.zh}，它` : place.zh.replace(/[!-~]$/, "$& ")}${zh}`,
  };
}

/** The value as `schema` reads it. Otherwise it throws a ShapeError that names the place of each fault. */
export function validated<Value>(schema: z.ZodType<Value>, value: unknown, whole: Whole): Value {
  const { success, data, error } = schema.safeParse(value, { reportInput: true });
  if (success) return data;
  // A later version explains every other fault, and a misspelt key explains a missing one.
  const version = error.issues.find(({ message }) => message === WRONG_VERSION);
  const isStray = ({ code }: z.core.$ZodIssue): number => Number(code === "unrecognized_keys");
  const issues = version ? [version] : error.issues.sort((a, b) => isStray(b) - isStray(a)).slice(0, LISTED);
  throw new ShapeError(
    joined(
      issues.map((issue) => describe(issue, whole)),
      { en: " Also, ", zh: "另外，" },
    ),
  );
}
