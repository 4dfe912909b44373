import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type CheckInfo, SEVERITIES } from "../../../src/analysis/qc/check.js";
import { presetSettings } from "../../../src/analysis/qc/config.js";
import type { OptionValue, Preset } from "../../../src/analysis/qc/options.js";
import { SEVERITY_WORDS } from "../../../src/reports/qc-criteria.js";
import { t } from "../../ui/preferences.js";
import { type Changes, same } from "./draft.js";
import { FIELDS } from "./fields.js";

interface CheckFormProps {
  readonly check: CheckInfo;
  readonly about?: string;
  readonly preset: Preset;
  readonly changes?: Changes;
  onChange(changes: Changes | undefined): void;
}

export function CheckForm({ check, about, preset, changes, onChange }: CheckFormProps): JSX.Element {
  const [explained, setExplained] = useState(false);
  const usual = presetSettings(check, preset);
  const settings = { ...usual, ...changes };
  const set = (name: string, value: OptionValue): void => {
    const kept = Object.entries({ ...changes, [name]: value }).filter(
      ([key]) => key !== name || !same(value, usual[key]),
    );
    onChange(kept.length > 0 ? Object.fromEntries(kept) : undefined);
  };
  const title = t(check.title);
  return (
    <fieldset class={changes ? "qc-check changed" : "qc-check"} aria-label={title}>
      <div class="qc-field">
        <label class="qc-field grow">
          <input
            type="checkbox"
            checked={settings.enabled}
            onChange={(event) => set("enabled", event.currentTarget.checked)}
          />
          {title}
        </label>
        {changes && (
          <button type="button" class="quiet" onClick={() => onChange(undefined)}>
            {t({ en: "Reset", zh: "还原" })}
          </button>
        )}
        <select
          aria-label={t({ en: "Severity", zh: "级别" })}
          value={settings.severity}
          disabled={!settings.enabled}
          onChange={(event) => set("severity", event.currentTarget.value)}
        >
          {SEVERITIES.map((severity) => (
            <option key={severity} value={severity}>
              {t(SEVERITY_WORDS[severity])}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="quiet qc-unit"
          aria-label={t({ en: "What it checks", zh: "说明" })}
          aria-expanded={explained}
          onClick={() => setExplained(!explained)}
        >
          ?
        </button>
      </div>
      <div class="qc-options muted">
        {explained && (
          <p>
            <code>{check.id}</code> · {about}
          </p>
        )}
        {settings.enabled &&
          Object.entries(check.options).map(([name, option]) => {
            const Field = FIELDS[option.kind];
            const value = changes?.[name] ?? option.presets[preset];
            return <Field key={name} option={option} value={value} onChange={(chosen) => set(name, chosen)} />;
          })}
      </div>
    </fieldset>
  );
}
