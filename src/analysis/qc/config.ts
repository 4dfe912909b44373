// The configuration with everything filled in. It is plain data, and is what `--print-config` writes.
import { mapValues } from "../../base/collections.js";
import { UsageError } from "../../base/errors.js";
import { OR_PLUGIN, oneOf } from "../../base/one-of.js";
import type { CheckInfo, Severity } from "./check.js";
import { type OptionValue, PRESETS, type Preset } from "./options.js";

export interface CheckSettings {
  readonly enabled: boolean;
  readonly severity: Severity;
  readonly [option: string]: OptionValue;
}

export interface QcConfig {
  readonly schemaVersion: 1;
  readonly preset: Preset;
  /** The source to read every file as. */
  readonly format?: string;
  readonly checks: Readonly<Record<string, CheckSettings>>;
}

export const DEFAULT_PRESET: Preset = "standard";

export function presetSettings({ offByDefault, severity, options }: CheckInfo, preset: Preset): CheckSettings {
  return { enabled: !offByDefault, severity, ...mapValues(options, ({ presets }) => presets[preset]) };
}

/** All that a report needs beside the results. */
export interface QcSetup {
  readonly config: QcConfig;
  readonly pluginChecks: readonly CheckInfo[];
}

export function settingsOf(check: CheckInfo, config: QcConfig): CheckSettings {
  return config.checks[check.id] ?? presetSettings(check, config.preset);
}

/** A configuration as the user wrote it, once it is known to be valid. */
export interface GivenConfig extends Partial<Pick<QcConfig, "preset" | "format">> {
  readonly checks?: Readonly<Record<string, object | undefined>>;
}

/** Options named `minX` and `maxX` bound one range, and nothing could pass an empty one. */
function refuseEmptyRange(id: string, settings: CheckSettings): void {
  for (const [name, least] of Object.entries(settings)) {
    const partner = name.replace(/^min/, "max");
    const most = settings[partner];
    if (typeof least === "number" && typeof most === "number" && least > most)
      throw new UsageError({
        en: `checks.${id}.${name} is ${least}, which is above ${partner}, ${most}.`,
        zh: `checks.${id}.${name} 为 ${least}，不能大于 ${partner} 的 ${most}。`,
      });
  }
}

/** `preset` overrules the configuration's own, and a value set on a check overrules both. */
export function fillConfig(given: GivenConfig, preset: string | undefined, catalogue: readonly CheckInfo[]): QcConfig {
  const chosen = oneOf("preset", preset ?? given.preset ?? DEFAULT_PRESET, PRESETS);
  const checks = catalogue.map((check) => {
    const overrides = Object.entries(given.checks?.[check.id] ?? {}).filter(([, value]) => value !== undefined);
    const settings = { ...presetSettings(check, chosen), ...Object.fromEntries(overrides) };
    refuseEmptyRange(check.id, settings);
    return [check.id, settings];
  });
  return {
    schemaVersion: 1,
    preset: chosen,
    ...(given.format && { format: given.format }),
    checks: Object.fromEntries(checks),
  };
}

/** An id that the configuration lacks throws a UsageError. */
export function withChecksOff(config: QcConfig, ids: readonly string[]): QcConfig {
  const off = new Set(ids.map((id) => oneOf("check", id, Object.keys(config.checks), OR_PLUGIN)));
  const checks = Object.entries(config.checks).map(([id, set]) => [id, off.has(id) ? { ...set, enabled: false } : set]);
  return { ...config, checks: Object.fromEntries(checks) };
}

/** Shards are merged under their own settings, so a check that their trajkit did not have yet is off. */
export function withLaterChecksOff({ config, pluginChecks }: QcSetup, catalogue: readonly CheckInfo[]): QcSetup {
  const later = catalogue.filter(({ id }) => !config.checks[id]);
  const off = later.map((check) => [check.id, { ...presetSettings(check, config.preset), enabled: false }]);
  return { config: { ...config, checks: { ...config.checks, ...Object.fromEntries(off) } }, pluginChecks };
}
