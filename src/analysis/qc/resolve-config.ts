// Checks a configuration and fills it in.
import { UsageError } from "../../base/errors.js";
import { asObject, isObject, type JsonObject } from "../../base/json.js";
import { OR_PLUGIN } from "../../base/one-of.js";
import { suggestion } from "../../base/words.js";
import { CATALOGUE } from "./catalogue.js";
import type { CheckInfo } from "./check.js";
import { type CheckSettings, presetSettings, type QcConfig } from "./config.js";
import { type OptionValue, PRESETS, type Preset } from "./options.js";
import { allOptionsOf, oneOf, ruleOf, TEXT, type ValueRule } from "./settings.js";

export const DEFAULT_PRESET: Preset = "standard";

const VERSION: ValueRule = {
  schema: { const: 1 },
  fault: (value) => (value === 1 ? undefined : "must be 1. A later one needs a later trajkit."),
};

/** The keys beside `checks`. */
export const TOP_KEYS = { $schema: TEXT, schemaVersion: VERSION, preset: oneOf(PRESETS), format: TEXT } as const;

function refuse(place: string, fault: string | undefined): void {
  if (fault !== undefined) throw new UsageError(`${place} ${fault}`);
}

/** An absent object is an empty one. */
function objectAt(place: string, value: unknown, keys: readonly string[], noun = "key", hint = ""): JsonObject {
  if (value === undefined) return {};
  if (!isObject(value)) throw new UsageError(`${place} must be an object.`);
  const stray = Object.keys(value).find((key) => !keys.includes(key));
  if (stray !== undefined) refuse(place, `has no ${noun} "${stray}". ${suggestion(stray, keys)}${hint}`);
  return value;
}

/** Options named `minX` and `maxX` bound one range, and nothing could pass an empty one. */
function refuseEmptyRange(place: string, settings: CheckSettings): void {
  for (const [name, least] of Object.entries(settings)) {
    const partner = name.replace(/^min/, "max");
    const most = settings[partner];
    if (typeof least === "number" && typeof most === "number" && least > most)
      refuse(`${place}.${name}`, `is ${least}, which is above ${partner}, ${most}.`);
  }
}

function resolveCheck(check: CheckInfo, given: unknown, preset: Preset): CheckSettings {
  const place = `checks.${check.id}`;
  const options = allOptionsOf(check);
  const chosen = objectAt(place, given, Object.keys(options));
  const overrides: Record<string, OptionValue> = {};
  for (const [name, option] of Object.entries(options)) {
    if (chosen[name] === undefined) continue;
    refuse(`${place}.${name}`, ruleOf(option).fault(chosen[name]));
    const value = chosen[name] as OptionValue;
    refuse(`${place}.${name}:`, option.fault?.(value));
    overrides[name] = value;
  }
  const settings = { ...presetSettings(check, preset), ...overrides };
  refuseEmptyRange(place, settings);
  return settings;
}

/** `preset` overrules the configuration's own, and a value set on a check overrules both. A fault throws a UsageError. */
export function resolveConfig(given: unknown, preset?: Preset, catalogue = CATALOGUE): QcConfig {
  const ids = catalogue.map(({ id }) => id);
  const checks = objectAt("checks", asObject(given).checks, ids, "check", OR_PLUGIN);
  const top = objectAt("the configuration", given, [...Object.keys(TOP_KEYS), "checks"]);
  for (const [key, rule] of Object.entries(TOP_KEYS)) if (top[key] !== undefined) refuse(key, rule.fault(top[key]));
  const chosen = preset ?? (top.preset as Preset | undefined) ?? DEFAULT_PRESET;
  refuse("preset", TOP_KEYS.preset.fault(chosen));

  return {
    schemaVersion: 1,
    preset: chosen,
    ...(typeof top.format === "string" && { format: top.format }),
    checks: Object.fromEntries(catalogue.map((check) => [check.id, resolveCheck(check, checks[check.id], chosen)])),
  };
}
