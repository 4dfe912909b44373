// A control for each kind of option.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Option, OptionValue } from "../../../src/analysis/qc/options.js";
import { verbatim } from "../../../src/base/languages.js";
import { t } from "../../ui/preferences.js";

interface FieldProps {
  readonly option: Option;
  readonly value: OptionValue;
  onChange(value: OptionValue): void;
}

/** Without the noise of binary fractions, which makes 0.07 × 100 into 7.000000000000001. */
const roundOff = (number: number): number => Number(number.toPrecision(15));

const nameOf = ({ names }: Option, value: string): string => t(names?.[value] ?? verbatim(value));

function NumberField({ option, value, onChange }: FieldProps): JSX.Element {
  // Until it is entered, so that drawing the form again does not take it away.
  const [typed, setTyped] = useState<string>();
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
        value={typed ?? roundOff(Number(value) * scale)}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          setTyped(undefined);
          if (!Number.isNaN(valueAsNumber)) onChange(roundOff(valueAsNumber / scale));
        }}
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
          <option key={name} value={name}>
            {nameOf(option, name)}
          </option>
        ))}
      </select>
      <span class="qc-unit" />
    </label>
  );
}

function ChoicesField({ option, value, onChange }: FieldProps): JSX.Element {
  const { label, values = [] } = option;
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
            {nameOf(option, name)}
          </label>
        ))}
      </div>
    </details>
  );
}

function TagsField({ option, value, onChange }: FieldProps): JSX.Element {
  const tags = value as readonly string[];
  const add = (input: HTMLTextAreaElement): void => {
    const entries = input.value.split(option.holdsPatterns ? /\n/ : /[\n,，、]/).map((entry) => entry.trim());
    input.value = "";
    if (entries.some(Boolean)) onChange([...new Set([...tags, ...entries.filter(Boolean)])]);
  };
  const hint = option.holdsPatterns
    ? { en: "Type one, then press Enter", zh: "输入一项后按回车" }
    : { en: "Separate with commas", zh: "用逗号分隔，输入后按回车" };
  return (
    <div class="qc-tags">
      <label class="qc-tag-input">
        {t(option.label)}
        <textarea
          rows={1}
          placeholder={t(hint)}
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
