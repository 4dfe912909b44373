// The configuration with everything filled in. It is plain data, and is what `--print-config` writes.
import { mapValues } from "../../base/collections.js";
import type { CheckInfo, Severity } from "./check.js";
import type { OptionValue, Preset } from "./options.js";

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
