// The names that flags and the configuration may use.
import { UsageError } from "../base/errors.js";
import { lookUp } from "../base/json.js";
import { suggestion } from "../base/words.js";
import { SOURCES } from "../sources/table.js";
import type { Rule } from "./rule.js";
import { RULES } from "./rules/table.js";

/** Each of these is one reader in TraceLint, and two sources here. */
const WIDE_FORMATS: Readonly<Record<string, readonly string[]>> = {
  openai: ["openai", "sharegpt"],
  otel: ["otel", "openinference"],
  openinference: ["openinference", "otel"],
};

export function oneOf<Choice extends string>(kind: string, word: string, choices: readonly Choice[]): Choice {
  const found = choices.find((choice) => choice === word);
  if (found === undefined) throw new UsageError(`There is no ${kind} "${word}". ${suggestion(word, choices)}`);
  return found;
}

export function sourcesOf(format: string): readonly string[] {
  const ids = SOURCES.map(({ id }) => id);
  return lookUp(WIDE_FORMATS, format) ?? [oneOf("format", format, ids)];
}

/** In the order given. No ids means every rule. */
export function selectRules(ids: readonly string[] = []): readonly Rule[] {
  if (ids.length === 0) return RULES;
  const known = RULES.map(({ id }) => id);
  return [...new Set(ids)].map((id) => RULES[known.indexOf(oneOf("rule", id, known))] as Rule);
}
