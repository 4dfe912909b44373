// The form, before an upload and on a job's page alike.
import "./settings.css";
import type { ComponentChildren, JSX } from "preact";
import { GROUPS } from "../../../src/analysis/qc/check.js";
import { PRESETS, type Preset } from "../../../src/analysis/qc/options.js";
import type { Wording } from "../../../src/base/languages.js";
import { criteriaOf, PRESET_WORDS } from "../../../src/reports/qc-criteria.js";
import type { Catalogue } from "../../../src/server/api.js";
import { LoadingOrError } from "../../shell/loading.js";
import { useAttempt } from "../../ui/attempt.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { readable } from "../model/source-names.js";
import { CheckForm } from "./check-form.js";
import { exportConfig, importConfig } from "./config-file.js";
import { type Draft, draftOf, filled } from "./draft.js";
import { EncodingField } from "./encoding.js";
import { inFormWords } from "./words.js";

interface Props {
  readonly catalogue: Catalogue;
  readonly draft: Draft;
  /** Why the server refused the draft. */
  readonly fault?: Wording;
  /** Otherwise the choice shows only where an imported file has made one. */
  readonly offersSource?: boolean;
  /** The controls at the end of the row of buttons. */
  readonly children?: ComponentChildren;
  onChange(draft: Draft): void;
  onSubmit?(): void;
}

function Choices({ catalogue, draft, offersSource, onChange }: Props): JSX.Element {
  return (
    <div class="row">
      <label class="qc-field">
        {t({ en: "Preset", zh: "档位" })}
        <select
          value={draft.preset}
          onChange={(event) => onChange({ ...draft, preset: event.currentTarget.value as Preset })}
        >
          {PRESETS.map((preset) => (
            <option key={preset} value={preset}>
              {t(PRESET_WORDS[preset])}
            </option>
          ))}
        </select>
      </label>
      <EncodingField value={draft.zipEncoding} onChange={(zipEncoding) => onChange({ ...draft, zipEncoding })} />
      {(offersSource || draft.source) && (
        <label class="qc-field">
          {t({ en: "Source of every file", zh: "所有文件的来源" })}
          <select
            value={draft.source ?? ""}
            onChange={(event) => onChange({ ...draft, source: event.currentTarget.value || undefined })}
          >
            <option value="">{t({ en: "Recognise each file", zh: "自动识别" })}</option>
            {readable(catalogue.sources).map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}

function Checks({ catalogue: { checks }, draft, onChange }: Props): JSX.Element {
  const criteria = criteriaOf(filled(draft, checks), checks, currentLanguage());
  return (
    <div class="qc-groups">
      {Object.entries(GROUPS).map(([group, title]) => (
        <section key={group}>
          <h2>{t(title)}</h2>
          {checks
            .filter((check) => check.group === group)
            .map((check) => (
              <CheckForm
                key={check.id}
                check={check}
                about={criteria.find(({ id }) => id === check.id)?.about}
                preset={draft.preset}
                changes={draft.checks[check.id]}
                onChange={(changes) => onChange({ ...draft, checks: { ...draft.checks, [check.id]: changes } })}
              />
            ))}
        </section>
      ))}
    </div>
  );
}

export function SettingsForm(props: Props): JSX.Element {
  const { catalogue, draft, children, onChange, onSubmit } = props;
  const [importFault, attemptImport] = useAttempt();
  const [exportFault, attemptExport] = useAttempt();
  const load = async (): Promise<void> => {
    const config = await importConfig();
    if (config) onChange(draftOf({ ...draft, config }, catalogue.checks));
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit?.();
  };
  const fault = props.fault ?? exportFault;
  return (
    <form class="qc-settings" noValidate onSubmit={submit}>
      <div class="qc-actions stack">
        <Choices {...props} />
        <div class="row">
          <button type="button" onClick={() => attemptImport(load())}>
            {t({ en: "Import settings", zh: "导入配置" })}
          </button>
          <button type="button" onClick={() => attemptExport(exportConfig(draft))}>
            {t({ en: "Export settings", zh: "导出配置" })}
          </button>
          <button type="button" class="quiet" onClick={() => onChange({ ...draft, checks: {} })}>
            {t({ en: "Reset all checks", zh: "还原全部检查项" })}
          </button>
          {children}
        </div>
        {importFault && <LoadingOrError error={importFault} />}
        {fault && <LoadingOrError error={inFormWords(fault, catalogue.checks)} />}
      </div>
      <Checks {...props} />
    </form>
  );
}

interface FoldProps {
  readonly open: boolean;
  onToggle(open: boolean): void;
}

export function SettingsButton({ open, onToggle }: FoldProps): JSX.Element {
  return (
    <button type="button" class="settings-fold" aria-expanded={open} onClick={() => onToggle(!open)}>
      {t({ en: "Settings", zh: "质检设置" })}
    </button>
  );
}
