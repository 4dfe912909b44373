// The settings on the start page. Each change is saved at once.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Wording } from "../../../src/base/languages.js";
import type { Catalogue } from "../../../src/server/api.js";
import { LoadingOrError } from "../../shell/loading.js";
import { useAttempt } from "../../ui/attempt.js";
import { t } from "../../ui/preferences.js";
import { validate } from "./config-file.js";
import { type Draft, filled } from "./draft.js";
import { SettingsButton, SettingsForm } from "./form.js";
import { type Loaded, loadDraft, saveDraft } from "./saved.js";
import { describeUsed, inFormWords } from "./words.js";

export interface UserSettingsState {
  /** Absent until the server has answered. */
  readonly loaded?: Loaded;
  readonly fault?: Wording;
  change(draft: Draft): void;
  /** Saves the draft in place of a file that cannot be used. */
  replaceFile(draft: Draft): void;
}

export function useUserSettings(): UserSettingsState {
  const [loaded, setLoaded] = useState<Loaded>();
  const [fault, attempt] = useAttempt();
  useEffect(() => attempt(loadDraft().then(setLoaded)), []);
  return {
    loaded,
    fault,
    change(draft) {
      setLoaded({ draft, damage: loaded?.damage });
      attempt(loaded?.damage ? validate(draft) : saveDraft(draft));
    },
    replaceFile: (draft) => attempt(saveDraft(draft, true).then(() => setLoaded({ draft }))),
  };
}

const UNTOUCHED = {
  en: "The file is left as it is. The settings shown here apply to your next upload, and are not saved.",
  zh: "该文件保持原样。此处显示的设置会用于接下来的上传，但不会保存。",
};

export function UserSettings({ catalogue, state }: { catalogue: Catalogue; state: UserSettingsState }): JSX.Element {
  const [open, setOpen] = useState(false);
  const { loaded, fault, change, replaceFile } = state;
  if (!loaded) return <LoadingOrError error={fault} />;
  const { draft, damage, refusal } = loaded;
  return (
    <section class="card stack user-settings">
      <div class="row">
        <SettingsButton open={open} onToggle={setOpen} />
        <span class="grow muted">{describeUsed({ ...draft, config: filled(draft, catalogue.checks) }, catalogue)}</span>
      </div>
      {damage && (
        <div class="notice warn row" role="alert">
          <p>
            {t(damage)} {t(UNTOUCHED)}
          </p>
          <button type="button" onClick={() => replaceFile(draft)}>
            {t({ en: "Keep a copy (.bak) and save these", zh: "留一份备份（.bak）并保存当前设置" })}
          </button>
        </div>
      )}
      {refusal && <LoadingOrError error={refusal} />}
      {fault && !open && <LoadingOrError error={inFormWords(fault, catalogue.checks)} />}
      {open && (
        <SettingsForm catalogue={catalogue} draft={draft} fault={fault} onChange={change}>
          <span class="grow muted number">
            {!damage &&
              !fault &&
              t({ en: "Changes are saved for your next uploads.", zh: "改动会自动保存，用于之后的上传。" })}
          </span>
        </SettingsForm>
      )}
    </section>
  );
}
