// A control for each kind of option.
import type { JSX } from "preact";
import type { Option, OptionValue } from "../../../src/analysis/qc/options.js";
import { t } from "../../ui/preferences.js";

interface FieldProps {
  readonly option: Option;
  readonly value: OptionValue;
  onChange(value: OptionValue): void;
}

/** Without the noise of binary fractions, which makes 0.07 × 100 into 7.000000000000001. */
const roundOff = (number: number): number => Number(number.toPrecision(15));

function NumberField({ option, value, onChange }: FieldProps): JSX.Element {
  const isRatio = option.kind === "ratio";
  const scale = isRatio ? 100 : 1;
  return (
    <label class="qc-field">
      <span class="grow">{t(option.label)}</span>
      <input
        type="number"
        min={0}
        max={isRatio ? scale : undefined}
        step={isRatio ? "any" : 1}
        value={roundOff(Number(value) * scale)}
        onChange={({ currentTarget: { valueAsNumber } }) =>
          onChange(Number.isNaN(valueAsNumber) ? value : roundOff(valueAsNumber / scale))
        }
      />
      <span class="qc-unit">{isRatio && "%"}</span>
    </label>
  );
}

function FlagField({ option, value, onChange }: FieldProps): JSX.Element {
  return (
    <label class="qc-field">
      <input type="checkbox" checked={value === true} onChange={(event) => onChange(event.currentTarget.checked)} />
      {t(option.label)}
    </label>
  );
}

function ChoiceField({ option, value, onChange }: FieldProps): JSX.Element {
  return (
    <label class="qc-field">
      <span class="grow">{t(option.label)}</span>
      <select value={String(value)} onChange={(event) => onChange(event.currentTarget.value)}>
        {option.values?.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <span class="qc-unit" />
    </label>
  );
}

function ChoicesField({ option: { label, values = [] }, value, onChange }: FieldProps): JSX.Element {
  const chosen = value as readonly string[];
  const toggle = (name: string): void => onChange(values.filter((one) => chosen.includes(one) !== (one === name)));
  return (
    <details>
      <summary>
        {t(label)} · {chosen.length} / {values.length}
      </summary>
      <div class="qc-tags">
        {values.map((name) => (
          <label key={name} class="qc-field">
            <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
      </div>
    </details>
  );
}

function TagsField({ option, value, onChange }: FieldProps): JSX.Element {
  const tags = value as readonly string[];
  const add = (input: HTMLInputElement): void => {
    const tag = input.value.trim();
    input.value = "";
    if (tag && !tags.includes(tag)) onChange([...tags, tag]);
  };
  return (
    <div class="qc-tags">
      <label class="qc-tag-input">
        {t(option.label)}
        <input
          placeholder={t({ en: "Type one, then press Enter", zh: "输入一项后按回车" })}
          onChange={(event) => add(event.currentTarget)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.isComposing) return;
            event.preventDefault();
            add(event.currentTarget);
          }}
        />
      </label>
      {tags.map((tag) => (
        <button
          key={tag}
          type="button"
          class="qc-tag"
          aria-label={t({ en: `Remove ${tag}`, zh: `移除 ${tag}` })}
          onClick={() => onChange(tags.filter((other) => other !== tag))}
        >
          {tag} ×
        </button>
      ))}
    </div>
  );
}

export const FIELDS: Readonly<Record<Option["kind"], (props: FieldProps) => JSX.Element>> = {
  count: NumberField,
  ratio: NumberField,
  flag: FlagField,
  choice: ChoiceField,
  choices: ChoicesField,
  tags: TagsField,
};
