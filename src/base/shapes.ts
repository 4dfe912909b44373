// Validates what users write: settings, cases, price lists and plugins. It loads zod, so import its users on demand.
import * as z from "zod";
import { ShapeError } from "./errors.js";
import { asNumber, isObject, type JsonObject } from "./json.js";
import { suggestion } from "./words.js";

export type Path = readonly PropertyKey[];

/** A message lists no more faults or keys than this. */
const LISTED = 10;
const WRONG_VERSION = "must be 1. A later format needs a later trajkit.";

/** Each message is the rest of a sentence that starts with the value's place. */
export const mustBe = (expected: string): { error: string } => ({ error: `must be ${expected}.` });

export function such<Value>(expected: string, accepts: (value: unknown) => boolean): z.ZodType<Value> {
  return z.custom<Value>(accepts, mustBe(expected));
}

export const versionOne = z.literal(1, WRONG_VERSION);
export const flag = z.boolean(mustBe("true or false"));
export const anyText = z.string(mustBe("a text"));
export const text = z.string(mustBe("a text that is not blank")).regex(/\S/);
export const count = z.int(mustBe("a whole number, 0 or more")).min(0);
export const amount = z.preprocess(
  (value) => asNumber(value) ?? value,
  z.number(mustBe("a number, 0 or more, with no unit or quotes")).min(0),
);
export const anObject = such<JsonObject>("an object", isObject);

export const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item, mustBe("a list"));

/** An object with any keys. */
export const mapOf = <Item extends z.ZodType>(item: Item): z.ZodRecord<z.ZodString, Item> =>
  z.record(z.string(), item, mustBe("an object"));

export function among<const Value extends string>(values: readonly Value[], hint = ""): z.ZodType<Value> {
  return z.enum(values, {
    error: ({ input }) =>
      typeof input === "string"
        ? `cannot be "${input}". ${suggestion(input, values)}${hint}`
        : `must be one of: ${values.join(", ")}.`,
  });
}

/** An object with no other keys, since a misspelt one would be ignored unseen. */
export function objectOf<Fields extends z.ZodRawShape>(
  fields: Fields,
  noun = "key",
  hint = "",
): z.ZodObject<Fields, z.core.$strict> {
  const keys = Object.keys(fields);
  const unknownKey = (key: string): string => `has no ${noun} "${key}". ${suggestion(key, keys)}${hint}`;
  return z.strictObject(fields, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.slice(0, LISTED).map(unknownKey).join(" It ")
        : `must be an object${keys.length > LISTED ? "" : ` with ${noun}s from: ${keys.join(", ")}`}.`,
  });
}

/** A check for `.check()`. `faultOf` gives what is wrong, if anything is, and the path to it from the value. */
export function rule<Value>(
  faultOf: (value: Value) => readonly [string, ...Path] | false | undefined,
): z.core.CheckFn<Value> {
  return ({ value, issues }) => {
    const [message, ...path] = (issues.length === 0 && faultOf(value)) || [];
    if (message) issues.push({ code: "custom", input: value, message, path });
  };
}

interface Whole {
  /** What to call the value itself. */
  readonly name: string;
  /** Whether the places inside it start with that name, as in code. */
  readonly isVariable?: boolean;
  lineOf?(path: Path): number;
}

function describe(issue: z.core.$ZodIssue, { name, isVariable, lineOf }: Whole): string {
  const { path, input, message } = issue;
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const place = isVariable || !steps.startsWith(".") ? name + steps : steps.slice(1);
  const line = lineOf?.(issue.code === "unrecognized_keys" ? [...path, ...issue.keys.slice(0, 1)] : path);
  return `${line ? `line ${line}: ` : ""}${place} ${input === undefined ? "is missing. It " : ""}${message}`;
}

/** The value as `schema` reads it. Otherwise it throws a ShapeError that names the place of each fault. */
export function validated<Value>(schema: z.ZodType<Value>, value: unknown, whole: Whole): Value {
  const { success, data, error } = schema.safeParse(value, { reportInput: true });
  if (success) return data;
  // A later version explains every other fault, and a misspelt key explains a missing one.
  const version = error.issues.find(({ message }) => message === WRONG_VERSION);
  const isStray = ({ code }: z.core.$ZodIssue): number => Number(code === "unrecognized_keys");
  const issues = version ? [version] : error.issues.sort((a, b) => isStray(b) - isStray(a)).slice(0, LISTED);
  throw new ShapeError(issues.map((issue) => describe(issue, whole)).join(" Also, "));
}
