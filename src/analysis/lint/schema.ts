// Validates values against JSON Schemas. No value is changed, and no schema can stall a run.

import type { ErrorObject } from "ajv";
import { compareText, getOrCreate } from "../../base/collections.js";
import { toJson } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { type Breach, breachOf } from "./schema-breaches.js";
import { Budget, OverBudget } from "./schema-budget.js";
import { type CompiledSchema, compiled, ENDLESS, type SchemaFault } from "./schema-compiler.js";
import { standInsFor } from "./schema-numbers.js";

export interface Validation {
  /** Each is certain, whatever was not checked. */
  readonly breaches: readonly Breach[];
  /** Why some or all of the schema was not checked, worded to follow "the schema". */
  readonly unchecked?: Wording;
}

export const SCHEMA_KINDS = {
  schema: { en: "schema", zh: "参数 schema" },
  outputSchema: { en: "output schema", zh: "输出 schema" },
} as const satisfies Record<string, Wording>;

const UNDECIDED = {
  en: "has a pattern that cannot be matched in linear time",
  zh: "含有无法在线性时间内匹配的正则表达式",
};
const UNDIVIDED = {
  en: "has a multipleOf, which cannot be tested on an integer past 2^53",
  zh: "含有 multipleOf，无法用于超过 2^53 的整数",
};
const TOO_COSTLY = { en: "takes too many steps to check", zh: "校验所需的步骤过多" };
const LOOP_AT_ROOT: SchemaFault = {
  problem: ENDLESS,
  detail: { en: "a $ref leads from (root) back to itself", zh: "有一个 $ref 从顶层指回了自身" },
};
/** Enough for every way that four undecided matches can fall. */
const MAX_TRIALS = 16;

function isBranchOf(choice: ErrorObject, error: ErrorObject | undefined): boolean {
  if (!error || !`${error.instancePath}/`.startsWith(`${choice.instancePath}/`)) return false;
  return error.schemaPath.startsWith(`${choice.schemaPath}/`) || /^#\/(\$defs|definitions)\//.test(error.schemaPath);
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

/** Where a match is undecided, a breach is certain only if it is there whichever way the match falls. */
function judge({ errorsOf, matchesOnlyHelp }: CompiledSchema, value: unknown): Validation {
  const budget = new Budget(value);
  /** `planned` answers the undecided matches in the order met. Any further one is taken to match. */
  const attempt = (planned: readonly boolean[]): { breaches: Breach[]; answers: boolean[] } => {
    const given = new Map<string, boolean>();
    const guess = (pattern: string, text: string): boolean =>
      getOrCreate(given, toJson([pattern, text]), () => planned[given.size] ?? true);
    return { breaches: breachesOf(errorsOf(value, { budget, guess })), answers: [...given.values()] };
  };
  let { breaches, answers } = attempt([]);
  if (answers.length === 0) return { breaches };
  for (let trials = 1; !matchesOnlyHelp && breaches.length > 0 && answers.includes(true); trials++) {
    if (trials === MAX_TRIALS) return { breaches: [], unchecked: UNDECIDED };
    const next = attempt([...answers.slice(0, answers.lastIndexOf(true)), false]);
    const again = new Set(next.breaches.map((breach) => toJson(breach)));
    breaches = breaches.filter((breach) => again.has(toJson(breach)));
    answers = next.answers;
  }
  return { breaches, unchecked: UNDECIDED };
}

export function validate(schema: unknown, value: unknown): Validation {
  const standIns = standInsFor(schema);
  const made = compiled(standIns.schema);
  if ("problem" in made) return { breaches: [], unchecked: made.problem };
  const replaced = standIns.replaceIn(value);
  if (made.testsMultiples && replaced !== value) return { breaches: [], unchecked: UNDIVIDED };
  try {
    const { breaches, ...rest } = judge(made, replaced);
    const restored = breaches.map((breach) => ({
      ...breach,
      message: standIns.restore(breach.message),
      messageZh: standIns.restore(breach.messageZh),
    }));
    return { breaches: restored, ...rest };
  } catch (error) {
    if (error instanceof OverBudget) return { breaches: [], unchecked: TOO_COSTLY };
    if (error instanceof RangeError) return { breaches: [], unchecked: ENDLESS };
    throw error;
  }
}

const describeFault = ({ problem, detail }: SchemaFault): Wording | undefined =>
  detail && { en: `${problem.en}: ${detail.en}`, zh: `${problem.zh}：${detail.zh}` };

/** What makes the schema invalid and where, worded to follow "the schema". One that is only costly is valid. */
export function whyInvalid(schema: unknown): Wording | undefined {
  const made = compiled(standInsFor(schema).schema);
  if ("problem" in made) return describeFault(made);
  return validate(schema, {}).unchecked === ENDLESS ? describeFault(LOOP_AT_ROOT) : undefined;
}
