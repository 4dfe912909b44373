import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sum } from "../../src/base/collections.js";
import { causeOf } from "../../src/base/errors.js";
import { describeBytes } from "../../src/base/limits.js";
import type { Catalogue, Health, JobRequest, JobState } from "../../src/server/api.js";
import { Badge } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import { readable } from "../views/model/source-names.js";
import { newJobRoute, request, useFetched } from "./client.js";
import { DropZone } from "./drop-zone.js";
import { LoadingOrError } from "./loading.js";
import { ProgressCard } from "./progress-card.js";
import { hrefOf } from "./route.js";
import { send, type Upload } from "./upload.js";

function PathForm({ onPath }: { onPath(path: string): void }): JSX.Element | null {
  const [root] = useFetched<Health>("health").data?.roots ?? [];
  if (root === undefined) return null;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get("path")).trim();
    // Windows puts quotation marks around a copied path.
    onPath(typed.replace(/^"(.*)"$/, "$1"));
  };
  return (
    <form class="row" onSubmit={submit}>
      <label for="path">{t({ en: "Or read a path", zh: "或读取本机路径" })}</label>
      <input id="path" name="path" class="grow mono" defaultValue={root} required />
      <button type="submit">{t({ en: "Read", zh: "读取" })}</button>
    </form>
  );
}

export function StartPage({ catalogue }: { readonly catalogue: Catalogue }): JSX.Element {
  const [sending, setSending] = useState<{ share: number; controller: AbortController }>();
  const [error, setError] = useState<string>();
  const open = (started: Promise<JobState | undefined>): void => {
    setError(undefined);
    started
      .then(
        (job) => job && location.assign(hrefOf({ job: job.id, view: "model" })),
        (fault) => setError(causeOf(fault)),
      )
      .finally(() => setSending(undefined));
  };
  const upload = async (chosen: Promise<Upload[]>): Promise<JobState | undefined> => {
    const uploads = await chosen;
    if (uploads.length === 0) return undefined;
    if (sum(uploads.map(({ file }) => file.size)) > catalogue.maxUploadBytes) {
      const limit = describeBytes(catalogue.maxUploadBytes);
      throw new Error(
        t({
          en: `That is more than the upload limit of ${limit}. Start the server with --root, and give it the path.`,
          zh: `超过上传上限 ${limit}。请用 --root 启动服务，再填入路径。`,
        }),
      );
    }
    const controller = new AbortController();
    setSending({ share: 0, controller });
    return send(uploads, (share) => setSending({ share, controller }), controller.signal);
  };
  const ask = (job: JobRequest): void => open(request<JobState>(newJobRoute(), job));
  if (sending)
    return (
      <ProgressCard
        label={t({ en: "Uploading…", zh: "上传中…" })}
        share={sending.share}
        onCancel={() => sending.controller.abort()}
      />
    );
  return (
    <div class="start stack">
      <header>
        <h1>{t({ en: "See what an agent really did", zh: "看清 Agent 到底做了什么" })}</h1>
        <p class="muted">
          {t({
            en: "trajkit recognises the log, says how far it can be trusted, and checks its quality.",
            zh: "trajkit 识别轨迹的来源，如实说明可信程度，并检查质量。",
          })}
        </p>
      </header>
      {error && <LoadingOrError error={error} />}
      <DropZone onFiles={(chosen) => open(upload(chosen))} />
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
