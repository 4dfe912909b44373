// How a check declares its options. The configuration's schema, the docs and the page's form derive from these.
import type { Wording } from "../../base/languages.js";

export const PRESETS = ["loose", "standard", "strict"] as const;
export type Preset = (typeof PRESETS)[number];

export type OptionValue = number | boolean | string | readonly string[];

export interface Option<Value extends OptionValue = OptionValue> {
  /** A `ratio` lies from 0 to 1. `choice` is one of `values`, `choices` some of them, and `tags` any texts. */
  readonly kind: "count" | "ratio" | "flag" | "choice" | "choices" | "tags";
  readonly label: Wording;
  readonly values?: readonly string[];
  /** What reports call each of `values`. */
  readonly names?: Readonly<Record<string, Wording>>;
  /** Its `tags` are regular expressions, in which a comma separates nothing. */
  readonly holdsPatterns?: boolean;
  readonly presets: Readonly<Record<Preset, Value>>;
  /** What is wrong with a value of the right type, if anything is. */
  readonly fault?: (value: Value) => Wording | undefined;
}

/** One value for all presets, or those for loose, standard and strict. */
type ByPreset<Value> = readonly [Value] | readonly [Value, Value, Value];

function option<Value extends OptionValue>(
  kind: Option["kind"],
  label: Wording,
  given: ByPreset<Value>,
  values?: readonly string[],
): Option<Value> {
  const [loose, standard = loose, strict = loose] = given;
  return { kind, label, values, presets: { loose, standard, strict } };
}

export const count = (label: Wording, ...given: ByPreset<number>): Option<number> => option("count", label, given);
export const ratio = (label: Wording, ...given: ByPreset<number>): Option<number> => option("ratio", label, given);
export const flag = (label: Wording, ...given: ByPreset<boolean>): Option<boolean> => option("flag", label, given);
export const tags = (label: Wording): Option<readonly string[]> => option<readonly string[]>("tags", label, [[]]);

export function choice<const Value extends string>(
  label: Wording,
  values: readonly Value[],
  ...given: ByPreset<NoInfer<Value>>
): Option<Value> {
  return option("choice", label, given, values);
}

/** All of `values` are chosen at first. */
export function choices<const Value extends string>(
  label: Wording,
  values: readonly Value[],
): Option<readonly Value[]> {
  return option<readonly Value[]>("choices", label, [values], values);
}
