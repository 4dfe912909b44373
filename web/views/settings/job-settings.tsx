// The settings by which a job was judged, and the form that runs it again.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { JobState } from "../../../src/server/api.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { useAttempt } from "../../ui/attempt.js";
import { t } from "../../ui/preferences.js";
import { type Draft, draftOf, matches, runSettingsOf, same } from "./draft.js";
import { SettingsButton, SettingsForm } from "./form.js";
import { saveDraft } from "./saved.js";
import { describeUsed } from "./words.js";

type Props = Pick<ViewProps, "catalogue" | "job" | "rerun">;

/** What was typed stays, until a run with other settings than it and the earlier ones has finished. */
function useDraft(job: JobState, { checks }: Props["catalogue"]): [Draft, (draft: Draft) => void] {
  const used = draftOf(job, checks);
  const [edit, setEdit] = useState<{ draft: Draft; base: Draft }>();
  const setDraft = (draft: Draft): void => setEdit({ draft, base: used });
  if (edit && !same(edit.base, used))
    setEdit(matches(edit.draft, job, checks) ? { draft: edit.draft, base: used } : undefined);
  return [edit?.draft ?? used, setDraft];
}

export function JobSettings({ catalogue, job, rerun }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const [keep, setKeep] = useState(true);
  const [draft, setDraft] = useDraft(job, catalogue);
  const [fault, attempt] = useAttempt();
  const section = useRef<HTMLElement>(null);
  const run = async (): Promise<void> => {
    await rerun(runSettingsOf(draft));
    setOpen(false);
    section.current?.querySelector("button")?.focus();
    if (keep) await saveDraft(draft);
  };
  return (
    <section class="job-settings no-print" ref={section}>
      <div class="row">
        <SettingsButton open={open} onToggle={setOpen} />
        <p class="grow muted">
          {t({ en: "Judged by: ", zh: "判定依据：" })}
          {describeUsed(job, catalogue)}
        </p>
        {!matches(draft, job, catalogue.checks) && (
          <span class="badge warn">{t({ en: "Changes not yet run", zh: "改动尚未运行" })}</span>
        )}
      </div>
      {fault && !open && <LoadingOrError error={fault} />}
      {open && (
        <SettingsForm
          catalogue={catalogue}
          draft={draft}
          fault={fault}
          offersSource
          onChange={setDraft}
          onSubmit={() => attempt(run())}
        >
          <span class="grow" />
          <label class="qc-field">
            <input type="checkbox" checked={keep} onChange={(event) => setKeep(event.currentTarget.checked)} />
            {t({ en: "Use for my next uploads too", zh: "也用于之后的上传" })}
          </label>
          <button type="submit" class="primary">
            {t({ en: "Run checks", zh: "运行质检" })}
          </button>
        </SettingsForm>
      )}
    </section>
  );
}
