// Validates values against JSON Schemas. Nothing is ever fetched, and no value is changed.
import { createRequire } from "node:module";
import type { Ajv, ErrorObject, Options, ValidateFunction } from "ajv";
import { compareText, getOrCreate } from "../../base/collections.js";
import { asObject, asString, isObject, type JsonObject } from "../../base/json.js";
import { schemaPattern } from "./pattern.js";

export interface Breach {
  readonly path: string;
  readonly keyword: string;
  readonly message: string;
}

/** The breaches, or what is wrong with the schema, worded to follow "the schema". */
export type Validation = readonly Breach[] | string;

const DRAFTS = { 7: "ajv", 2019: "ajv/dist/2019.js", 2020: "ajv/dist/2020.js" } as const;
type Draft = keyof typeof DRAFTS;
type Compiled = ValidateFunction | string;

const OPTIONS: Options = {
  strict: false,
  logger: false,
  validateFormats: false,
  ownProperties: true,
  // 19.99 is a multiple of 0.01, though not in binary.
  multipleOfPrecision: 6,
  code: { optimize: false, regExp: Object.assign((text: string) => schemaPattern(text), { code: "schemaPattern" }) },
};
const INVALID = "is not a valid JSON Schema";
const MAX_CACHED = 2000;

const schemaCheckers = new Map<Draft, Ajv>();
const byIdentity = new WeakMap<JsonObject, Compiled>();
/** Thousands of sessions declare the same tools. */
const byContent = new Map<string, Compiled>();

/** Loaded on first use, since many runs have no schema. */
function validatorFor(draft: Draft, options?: Options): Ajv {
  const Validator: typeof Ajv = createRequire(import.meta.url)(DRAFTS[draft]);
  return new Validator({ ...OPTIONS, ...options });
}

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

function compile(original: JsonObject, text: string): Compiled {
  const { $schema, $async, ...schema } = original;
  const draft = draftsOf(original).find((each) =>
    getOrCreate(schemaCheckers, each, () => validatorFor(each)).validateSchema(schema),
  );
  if (draft === undefined) return INVALID;
  // A validator of its own, so that one schema's `$id` never answers another's `$ref`.
  const options = { allErrors: true, meta: false, validateSchema: false, ignoreKeywordsWithRef: draft === 7 };
  const validator = validatorFor(draft, options).removeKeyword("id");
  try {
    return validator.compile(
      draft === 7 ? { ...JSON.parse(text, withoutTypeBesideReference), $async: undefined } : schema,
    );
  } catch (error) {
    if (error instanceof SyntaxError) return "has a pattern that cannot be read";
    return error instanceof Error && "missingRef" in error ? "has a $ref to something outside it or missing" : INVALID;
  }
}

function compiled(schema: JsonObject): Compiled {
  const known = byIdentity.get(schema);
  if (known) return known;
  if (byContent.size >= MAX_CACHED) byContent.clear();
  const text = JSON.stringify(schema);
  const made = getOrCreate(byContent, text, () => compile(schema, text));
  byIdentity.set(schema, made);
  return made;
}

function isBranchOf(choice: ErrorObject, error: ErrorObject | undefined): boolean {
  if (!error || !`${error.instancePath}/`.startsWith(`${choice.instancePath}/`)) return false;
  return error.schemaPath.startsWith(`${choice.schemaPath}/`) || /^#\/(\$defs|definitions)\//.test(error.schemaPath);
}

function breachOf({ instancePath, keyword, message = "is not allowed", params }: ErrorObject): Breach {
  const { additionalProperty, unevaluatedProperty, allowedValues } = asObject(params);
  const detail = additionalProperty ?? unevaluatedProperty ?? allowedValues;
  return {
    path: instancePath || "(root)",
    keyword,
    message: detail === undefined ? message : `${message}: ${JSON.stringify(detail)}`,
  };
}

function breachesOf(errors: readonly ErrorObject[]): Breach[] {
  const kept: ErrorObject[] = [];
  for (const error of errors) {
    // A choice that fails is one breach, and not one for each branch.
    if (/^(anyOf|oneOf|contains|propertyNames)$/.test(error.keyword)) while (isBranchOf(error, kept.at(-1))) kept.pop();
    if (error.keyword !== "if") kept.push(error);
  }
  return kept.map(breachOf).sort((a, b) => compareText(a.path, b.path) || compareText(a.keyword, b.keyword));
}

export function validate(schema: unknown, value: unknown): Validation {
  const check = isObject(schema) ? compiled(schema) : INVALID;
  if (typeof check === "string") return check;
  try {
    return check(value) ? [] : breachesOf(check.errors ?? []);
  } catch (error) {
    if (error instanceof RangeError) return "refers to itself without end";
    throw error;
  }
}

/** The first breach in words, and how many follow. */
export function describeBreaches(breaches: readonly Breach[]): string {
  const [first] = breaches;
  const more = breaches.length > 1 ? ` (and ${breaches.length - 1} more)` : "";
  return `${first?.path} ${first?.message}${more}`;
}
