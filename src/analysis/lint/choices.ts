// The names that flags and the configuration may use.
import { lookUp } from "../../base/json.js";
import { OR_PLUGIN, oneOf, withId } from "../../base/one-of.js";
import { SOURCES } from "../../sources/table.js";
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

export const formatsWith = (added?: Added): string[] => [...SOURCES, ...(added?.sources ?? [])].map(({ id }) => id);

export function sourcesOf(format: string, added: Added): readonly string[] {
  return lookUp(WIDE_FORMATS, format) ?? [oneOf("format", format, formatsWith(added), OR_PLUGIN)];
}

/** In the order given. Without a list, every rule. */
export function selectRules(ids: readonly string[] | undefined, added?: Added): readonly RunnableRule[] {
  const rules = [...RULES, ...(added?.rules ?? [])];
  if (!ids) return rules;
  return [...new Set(ids)].map((id) => withId("rule", id, rules, OR_PLUGIN));
}
