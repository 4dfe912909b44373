// What the form edits: a preset, and only the values that depart from it. It is a configuration file as it stands.
import type { CheckInfo } from "../../../src/analysis/qc/check.js";
import { presetSettings, type QcConfig } from "../../../src/analysis/qc/config.js";
import type { OptionValue, Preset } from "../../../src/analysis/qc/options.js";

export type Changes = Readonly<Record<string, OptionValue>>;

export interface Draft {
  readonly schemaVersion: 1;
  readonly preset: Preset;
  readonly format?: string;
  readonly checks: Readonly<Record<string, Changes>>;
}

export function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function draftOf({ preset, format, checks }: QcConfig | Draft, catalogue: readonly CheckInfo[]): Draft {
  const changed = catalogue.flatMap((check): [string, Changes][] => {
    const changes = Object.entries(presetSettings(check, preset)).flatMap(([name, usual]) => {
      const value = checks[check.id]?.[name] ?? usual;
      return same(value, usual) ? [] : [[name, value] as const];
    });
    return changes.length > 0 ? [[check.id, Object.fromEntries(changes)]] : [];
  });
  return { schemaVersion: 1, preset, format, checks: Object.fromEntries(changed) };
}
