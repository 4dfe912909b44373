// The names that flags and the configuration may use.

import { UsageError } from "../base/errors.js";
import { lookUp } from "../base/json.js";
import { suggestion } from "../base/words.js";
import { SOURCES } from "../sources/table.js";
import type { RunnableRule } from "./lint.js";
import { RULES } from "./rules/table.js";

/** Each of these is one reader in TraceLint, and two sources here. */
const WIDE_FORMATS: Readonly<Record<string, readonly string[]>> = {
  openai: ["openai", "sharegpt"],
  otel: ["otel", "openinference"],
  openinference: ["openinference", "otel"],
};

/** What a run's plugins add to the choices. */
export interface Added {
  readonly sources: readonly { readonly id: string }[];
  readonly rules: readonly RunnableRule[];
}

const OR_PLUGIN = " If it comes from a plugin, add --plugin FILE.";

export function oneOf<Choice extends string>(
  kind: string,
  word: string,
  choices: readonly Choice[],
  hint = "",
): Choice {
  const found = choices.find((choice) => choice === word);
  if (found === undefined) throw new UsageError(`There is no ${kind} "${word}". ${suggestion(word, choices)}${hint}`);
  return found;
}

export function sourcesOf(format: string, added: Added): readonly string[] {
  const ids = [...SOURCES, ...added.sources].map(({ id }) => id);
  return lookUp(WIDE_FORMATS, format) ?? [oneOf("format", format, ids, OR_PLUGIN)];
}

/** In the order given. No ids means every rule. */
export function selectRules(ids: readonly string[] | undefined, added: Added): readonly RunnableRule[] {
  const rules = [...RULES, ...added.rules];
  if (!ids?.length) return rules;
  const known = rules.map(({ id }) => id);
  return [...new Set(ids)].map((id) => rules[known.indexOf(oneOf("rule", id, known, OR_PLUGIN))] as RunnableRule);
}
