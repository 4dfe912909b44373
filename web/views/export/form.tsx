import type { JSX } from "preact";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import type { SessionRow } from "../../../src/server/api.js";
import { t } from "../../ui/preferences.js";
import { type Form, KINDS, REDACTIONS, type Redaction, TRAINERS } from "./choices.js";

interface Props {
  readonly form: Form;
  readonly chosen: readonly SessionRow[];
  readonly redactions: readonly Redaction[];
  readonly redact: Redaction | undefined;
  change(changes: Partial<Form>): void;
}

const keysOf = <Key extends string>(table: Readonly<Record<Key, unknown>>): Key[] => Object.keys(table) as Key[];

function Select<Value extends string>(props: {
  readonly label: Wording;
  readonly value: Value;
  readonly options: readonly (readonly [Value, Wording])[];
  onPick(value: Value): void;
}): JSX.Element {
  return (
    <label class="row">
      <span class="export-label">{t(props.label)}</span>
      <select
        class="grow"
        value={props.value}
        onChange={({ currentTarget }) => props.onPick(currentTarget.value as Value)}
      >
        {props.options.map(([value, title]) => (
          <option key={value} value={value}>
            {t(title)}
          </option>
        ))}
      </select>
    </label>
  );
}

function RowOptions({ form, chosen, change }: Props): JSX.Element {
  const count = (test: (row: SessionRow) => unknown): string => grouped(chosen.filter(test).length);
  const [passed, resolved] = [count((row) => row.passed), count(({ inspection }) => inspection.outcome?.resolved)];
  const box = (name: "byTurn" | "passing" | "resolved" | "maskFindings", label: Wording): JSX.Element => (
    <label>
      <input type="checkbox" checked={form[name]} onChange={() => change({ [name]: !form[name] })} /> {t(label)}
    </label>
  );
  return (
    <>
      <Select
        label={{ en: "Trainer", zh: "训练框架" }}
        value={form.trainer}
        options={keysOf(TRAINERS).map((trainer) => [trainer, TRAINERS[trainer].title])}
        onPick={(trainer) => change({ trainer })}
      />
      {TRAINERS[form.trainer].to === "openai" &&
        box("byTurn", { en: "A row for each turn of the user", zh: "每轮用户提问单独成一行" })}
      {box("passing", { en: `Only runs that passed (${passed})`, zh: `只导出通过质检的轨迹（${passed} 条）` })}
      {chosen.some(({ inspection }) => inspection.outcome) &&
        box("resolved", {
          en: `Only runs that resolved their task (${resolved})`,
          zh: `只导出已解决任务的轨迹（${resolved} 条）`,
        })}
      {box("maskFindings", {
        en: "Keep replies with a hard defect out of training",
        zh: "有确定缺陷的回复不参与训练",
      })}
    </>
  );
}

export function ExportForm(props: Props): JSX.Element {
  const { form, chosen, redactions, redact, change } = props;
  const passed = chosen.filter((row) => row.passed).length;
  const counts: Partial<Record<Form["kind"], number>> = { accepted: passed, returned: chosen.length - passed };
  return (
    <>
      <fieldset class="export-kinds" aria-label={t({ en: "What to export", zh: "导出内容" })}>
        {keysOf(KINDS).map((kind) => (
          <label key={kind}>
            <input
              type="radio"
              name="kind"
              checked={form.kind === kind}
              disabled={counts[kind] === 0}
              onChange={() => change({ kind, redact: undefined })}
            />
            <strong>
              {t(KINDS[kind].title)}{" "}
              {counts[kind] !== undefined && <span class="badge plain">{grouped(counts[kind])}</span>}
            </strong>
            <span class="muted">{t(KINDS[kind].about)}</span>
          </label>
        ))}
      </fieldset>
      {form.kind === "rows" && <RowOptions {...props} />}
      {redact && (
        <Select
          label={{ en: "Hide", zh: "脱敏范围" }}
          value={redact}
          options={redactions.map((each) => [each, REDACTIONS[each]])}
          onPick={(picked) => change({ redact: picked })}
        />
      )}
    </>
  );
}
