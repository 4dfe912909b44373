import type { JSX } from "preact";
import type { Catalogue } from "../../src/server/api.js";
import { Badge } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import { readable } from "../views/model/source-names.js";
import { UserSettings, useUserSettings } from "../views/settings/user-settings.js";
import { inFormWords } from "../views/settings/words.js";
import { DropZone } from "./drop-zone.js";
import { LoadingOrError } from "./loading.js";
import { useNewJob } from "./new-job.js";
import { PathForm } from "./path-form.js";
import { ProgressCard } from "./progress-card.js";

export function StartPage({ catalogue }: { readonly catalogue: Catalogue }): JSX.Element {
  const settings = useUserSettings();
  const { sending, error, upload, ask } = useNewJob(catalogue, settings.loaded);
  if (sending)
    return (
      <ProgressCard label={t({ en: "Uploading…", zh: "上传中…" })} share={sending.share} onCancel={sending.cancel} />
    );
  return (
    <div class="start stack">
      <header>
        <h1>{t({ en: "See what an agent really did", zh: "看清智能体到底做了什么" })}</h1>
        <p class="muted">
          {t({
            en: "trajkit recognises the log, says how far it can be trusted, and checks its quality.",
            zh: "trajkit 识别轨迹的来源，如实说明可信程度，并检查质量。",
          })}
        </p>
      </header>
      {error && <LoadingOrError error={inFormWords(error, catalogue.checks)} />}
      <DropZone onFiles={upload} />
      <UserSettings catalogue={catalogue} state={settings} />
      <PathForm onPath={(path) => ask({ path })} />
      <h2>{t({ en: "Or try a sample", zh: "或试试样例" })}</h2>
      <div class="samples">
        {catalogue.samples.map(({ id, verdict, title }) => (
          <button type="button" key={id} onClick={() => ask({ sample: id })}>
            <Badge state={verdict} />
            <span>{t(title)}</span>
          </button>
        ))}
      </div>
      <h2>{t({ en: "Sources it recognises", zh: "可识别的来源" })}</h2>
      <ul class="muted sources">
        {readable(catalogue.sources).map(({ name }) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    </div>
  );
}
