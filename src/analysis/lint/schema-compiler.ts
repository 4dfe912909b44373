// Turns a JSON Schema into a function, or says what is wrong with it and where. Nothing is ever fetched.

import type { Ajv, ErrorObject, Options } from "ajv";
import { getOrCreate } from "../../base/collections.js";
import { wordedCause } from "../../base/errors.js";
import { asString, isObject, type JsonObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { load } from "../../base/load.js";
import { type SchemaPattern, schemaPattern, UnreadablePattern } from "./pattern.js";
import { breachOf, describeBreach } from "./schema-breaches.js";
import { Budget, meterKeywords, OverBudget, withLinearUniqueItems } from "./schema-budget.js";
import { placeOf, placeOfLoop } from "./schema-places.js";

/** Both are worded to follow "the schema". */
export interface SchemaFault {
  readonly problem: Wording;
  /** The place and what is wrong there. A schema that is only too large has none. */
  readonly detail?: Wording;
}

/** One pass over one value. */
export interface Trial {
  readonly budget: Budget;
  /** Stands in for a match that the linear engine cannot decide. */
  guess(pattern: string, text: string): boolean;
}

export interface CompiledSchema {
  /** May throw OverBudget, or a RangeError where the schema refers to itself without end. */
  errorsOf(value: unknown, trial: Trial): readonly ErrorObject[];
  /** Whether a pattern that matches can only ever remove a breach. */
  readonly matchesOnlyHelp: boolean;
  readonly testsMultiples: boolean;
}

export type Compiled = CompiledSchema | SchemaFault;

const DRAFTS = { 7: "ajv", 2019: "ajv/dist/2019.js", 2020: "ajv/dist/2020.js" } as const;
type Draft = keyof typeof DRAFTS;

const OPTIONS: Options = {
  strict: false,
  logger: false,
  validateFormats: false,
  ownProperties: true,
  // 19.99 is a multiple of 0.01, though not in binary.
  multipleOfPrecision: 6,
  code: { optimize: false },
};
const INVALID = { en: "is not a valid JSON Schema", zh: "不是有效的 JSON Schema" };
export const MISSING_REF = {
  en: "has a $ref to something outside it or missing",
  zh: "含有指向外部或不存在内容的 $ref",
};
export const ENDLESS = { en: "refers to itself without end", zh: "无限地引用自身" };
/** Under these keywords, a match can be the cause of a breach. */
const TURNS_ON_A_MATCH = /"(?:not|oneOf|if|maxContains|patternProperties|unevaluated(?:Properties|Items))":/;
const MAX_CACHED = 2000;

const schemaCheckers = new Map<Draft, Ajv>();
const byIdentity = new WeakMap<JsonObject, Compiled>();
/** Thousands of sessions declare the same tools. */
const byContent = new Map<string, Compiled>();

/** Loaded on first use, since many runs have no schema. */
const ajvFor = (draft: Draft): typeof import("ajv") & typeof Ajv => load(DRAFTS[draft]);

function draftsOf({ $schema }: JsonObject): Draft[] {
  const named = asString($schema) ?? "";
  if (/draft-0\d/.test(named)) return [7];
  if (named.includes("2019-09")) return [2019];
  return named.includes("2020-12") ? [2020] : [2020, 7];
}

/** Draft 7 ignores what stands beside a reference, but the validator would still test `type`. */
function withoutTypeBesideReference(_key: string, value: unknown): unknown {
  return isObject(value) && typeof value.$ref === "string" ? { ...value, type: undefined } : value;
}

/** The first way in which it breaks the draft's own schema. */
function errorUnder(draft: Draft, schema: JsonObject): ErrorObject | undefined {
  const checker = getOrCreate(schemaCheckers, draft, () => withLinearUniqueItems(new (ajvFor(draft))(OPTIONS)));
  return checker.validateSchema(schema) ? undefined : checker.errors?.[0];
}

const breaksDraft = (error: ErrorObject): SchemaFault => ({
  problem: INVALID,
  detail: describeBreach(breachOf(error)),
});

function faultOf(error: unknown, schema: JsonObject): SchemaFault {
  const loop = error instanceof RangeError ? placeOfLoop(schema) : undefined;
  if (loop !== undefined)
    return { problem: ENDLESS, detail: { en: `${loop} leads back to itself`, zh: `${loop} 指回了自身` } };
  if (error instanceof OverBudget || error instanceof RangeError)
    return { problem: { en: "is too large to check", zh: "过大，无法校验" } };
  if (error instanceof UnreadablePattern) {
    const { pattern } = error;
    const place = placeOf(schema, (key, value) => key === pattern || (key === "pattern" && value === pattern));
    return {
      problem: { en: "has a pattern that cannot be read", zh: "含有无法解析的正则表达式" },
      detail: { en: `${place} is no regular expression`, zh: `${place} 不是正则表达式` },
    };
  }
  const { missingRef } = error instanceof Error && "missingRef" in error ? error : { missingRef: undefined };
  if (typeof missingRef === "string") {
    // The validator gives the reference as it resolved it.
    const fits = (key: string, value: unknown): boolean =>
      key === "$ref" && typeof value === "string" && [value, encodeURI(value)].some((ref) => missingRef.endsWith(ref));
    const place = placeOf(schema, fits);
    const detail = {
      en: `${place ?? "a $ref"} names ${missingRef}, which is not in the schema`,
      zh: `${place ?? "某个 $ref"} 指向的 ${missingRef} 不在 schema 中`,
    };
    return { problem: MISSING_REF, detail };
  }
  // Draft 7 does not look into `$defs`, so only a later one can give the place.
  const located = errorUnder(2020, schema);
  return located ? breaksDraft(located) : { problem: INVALID, detail: wordedCause(error) };
}

function build(schema: JsonObject, draft: Draft): CompiledSchema["errorsOf"] {
  let trial: Trial = { budget: new Budget(null), guess: () => true };
  const spend = (steps: number): void => trial.budget.spend(steps);
  const regExp = (source: string): { test(text: string): boolean; toString(): string } => {
    const pattern: SchemaPattern = schemaPattern(source);
    // The validator tells patterns apart by their text.
    return { test: (text) => pattern(text, spend) ?? trial.guess(source, text), toString: () => source };
  };
  const Validator = ajvFor(draft);
  // A validator of its own, so that one schema's `$id` never answers another's `$ref`.
  const validator = new Validator({
    ...OPTIONS,
    allErrors: true,
    meta: false,
    validateSchema: false,
    ignoreKeywordsWithRef: draft === 7,
    code: { ...OPTIONS.code, regExp: Object.assign(regExp, { code: "schemaPattern" }) },
  }).removeKeyword("id");
  meterKeywords(withLinearUniqueItems(validator, spend), Validator, spend);
  const check = validator.compile(schema);
  return (value, given) => {
    trial = given;
    return check(value) ? [] : (check.errors ?? []);
  };
}

function compile(original: JsonObject, text: string): Compiled {
  const { $schema, $async, ...schema } = original;
  const errors: ErrorObject[] = [];
  for (const draft of draftsOf(original)) {
    const error = errorUnder(draft, schema);
    if (error) errors.push(error);
    else
      try {
        const read = draft === 7 ? { ...JSON.parse(text, withoutTypeBesideReference), $async: undefined } : schema;
        return {
          errorsOf: build(read, draft),
          matchesOnlyHelp: !TURNS_ON_A_MATCH.test(text),
          testsMultiples: text.includes('"multipleOf":'),
        };
      } catch (thrown) {
        return faultOf(thrown, schema);
      }
  }
  // The oldest draft allows the most, so what it refuses is wrong in any.
  const last = errors.at(-1);
  return last ? breaksDraft(last) : { problem: INVALID };
}

export function compiled(schema: unknown): Compiled {
  if (schema === true) return compiled({});
  if (!isObject(schema)) return { problem: INVALID, detail: { en: "(root) must be an object", zh: "顶层必须是对象" } };
  const known = byIdentity.get(schema);
  if (known) return known;
  if (byContent.size >= MAX_CACHED) byContent.clear();
  const text = JSON.stringify(schema);
  const made = getOrCreate(byContent, text, () => compile(schema, text));
  byIdentity.set(schema, made);
  return made;
}
