// What the form edits: a preset, the values that the user has set, and how the input is read.
import type { CheckInfo } from "../../../src/analysis/qc/check.js";
import { DEFAULT_PRESET, presetSettings, type QcConfig } from "../../../src/analysis/qc/config.js";
import type { OptionValue, Preset } from "../../../src/analysis/qc/options.js";
import type { RunSettings, UsedSettings, UserSettings } from "../../../src/server/api.js";

export type Changes = Readonly<Record<string, OptionValue>>;

export interface Draft {
  readonly preset: Preset;
  /** A value stays here when the preset changes, even if the new preset has the same. */
  readonly checks: Readonly<Record<string, Changes | undefined>>;
  readonly source?: string;
  readonly zipEncoding?: string;
}

export function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** With only the values that depart from the preset. */
export function draftOf(
  { config: { preset, format, checks }, zipEncoding }: Pick<UsedSettings, "config" | "zipEncoding">,
  catalogue: readonly CheckInfo[],
): Draft {
  const changed = catalogue.flatMap((check): [string, Changes][] => {
    const changes = Object.entries(presetSettings(check, preset)).flatMap(([name, usual]) => {
      const value = checks[check.id]?.[name] ?? usual;
      return same(value, usual) ? [] : [[name, value] as const];
    });
    return changes.length > 0 ? [[check.id, Object.fromEntries(changes)]] : [];
  });
  return { preset, checks: Object.fromEntries(changed), source: format, zipEncoding };
}

/** The server has validated what it saved. */
export function savedDraft({ config, zipEncoding }: UserSettings = {}): Draft {
  const { preset = DEFAULT_PRESET, checks = {} } = (config ?? {}) as Partial<Draft>;
  return { preset, checks, zipEncoding };
}

/** With every value filled in, valid or not. */
export function filled({ preset, checks, source }: Draft, catalogue: readonly CheckInfo[]): QcConfig {
  const all = catalogue.map((check) => [check.id, { ...presetSettings(check, preset), ...checks[check.id] }]);
  return { schemaVersion: 1, preset, format: source, checks: Object.fromEntries(all) };
}

/** Whether a run by this draft would be judged as that one was. */
export function matches(draft: Draft, used: UsedSettings, catalogue: readonly CheckInfo[]): boolean {
  return same(draftOf({ ...draft, config: filled(draft, catalogue) }, catalogue), draftOf(used, catalogue));
}

/** What `qc --config` reads. */
export function configFileOf({ preset, source, checks }: Draft): object {
  return { schemaVersion: 1, preset, format: source, checks };
}

/** A forced source is not kept for another input. */
export function userSettingsOf(draft: Draft): UserSettings {
  return { config: configFileOf({ ...draft, source: undefined }), zipEncoding: draft.zipEncoding };
}

export function runSettingsOf(draft: Draft): RunSettings {
  return { ...userSettingsOf(draft), source: draft.source ?? null, zipEncoding: draft.zipEncoding ?? null };
}
