import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { wordedCause } from "../../../src/base/errors.js";
import type { Wording } from "../../../src/base/languages.js";
import type { ExportResult } from "../../../src/server/exports/api.js";
import { request } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { type Form, redactionsOf, requestOf } from "./choices.js";
import { EquivalentCommand, useCommand } from "./command.js";
import { ExportForm } from "./form.js";

interface Props extends Pick<ViewProps, "job" | "sessions"> {
  readonly positions: readonly number[];
  readonly title: Wording;
  readonly initial: Pick<Form, "kind" | "passing">;
  onClose(): void;
}

interface Progress {
  readonly working?: AbortController;
  readonly result?: ExportResult;
  readonly error?: Wording;
}

/** The command indents the details of each line. */
function Summary({ id, summary }: ExportResult): JSX.Element {
  const lines = summary.map(t);
  const main = lines.filter((line) => !line.startsWith(" "));
  return (
    <div class={`notice ${id ? "good" : "warn"}`} role="status">
      {main.join(" ")}
      {main.length < lines.length && (
        <details open={!id}>
          <summary class="muted">{t({ en: "What was left out or changed", zh: "哪些内容被略去或改动" })}</summary>
          <p class="export-details">{lines.join("\n")}</p>
        </details>
      )}
    </div>
  );
}

export function ExportDialog({ job, sessions, positions, title, initial, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [form, setForm] = useState<Form>({
    ...initial,
    trainer: "transformers",
    byTurn: false,
    resolved: false,
    maskFindings: false,
  });
  const [{ working, result, error }, setProgress] = useState<Progress>({});
  useEffect(() => dialog.current?.showModal(), []);
  // A change of the form, or closing it, stops the work.
  useEffect(() => () => working?.abort(), [working]);
  const asked = useMemo(() => requestOf(form, positions, job.showsContent), [form]);
  const [route, query] = [`jobs/${job.id}/exports`, `?run=${job.run}&lang=${currentLanguage()}`];
  const fileUrl = (id: string): string => `/api/${route}/${id}`;
  const command = useCommand(`${route}/command${query}`, asked);

  async function start(): Promise<void> {
    const controller = new AbortController();
    setProgress({ working: controller });
    try {
      const made = await request<ExportResult>(route + query, asked, "POST", controller.signal);
      setProgress({ result: made });
      if (made.id) Object.assign(document.createElement("a"), { href: fileUrl(made.id), download: "" }).click();
    } catch (fault) {
      if (!controller.signal.aborted) setProgress({ error: wordedCause(fault) });
    }
  }

  return (
    <dialog ref={dialog} class="export card" aria-labelledby="export-title" onClose={onClose}>
      <div class="stack export-form">
        <h2 id="export-title">{t(title)}</h2>
        <ExportForm
          form={form}
          chosen={positions.flatMap((position) => sessions[position] ?? [])}
          redactions={redactionsOf(form.kind, job.showsContent)}
          redact={asked.redact}
          change={(changes) => {
            setForm({ ...form, ...changes });
            setProgress({});
          }}
        />
        {command?.refusal && <p class="notice info">{t(command.refusal)}</p>}
        <EquivalentCommand {...command} />
      </div>
      <div class="stack export-end">
        {error && <LoadingOrError error={t(error)} />}
        {result && <Summary {...result} />}
        <div class="row export-buttons">
          {working && <progress class="grow" aria-label={t({ en: "Exporting", zh: "正在导出" })} />}
          {result?.id && (
            <a class="grow" href={fileUrl(result.id)} download>
              {t({ en: "Download again", zh: "重新下载" })}
            </a>
          )}
          <button type="button" onClick={() => dialog.current?.close()}>
            {t(result ? { en: "Close", zh: "关闭" } : { en: "Cancel", zh: "取消" })}
          </button>
          <button
            type="button"
            class="primary"
            disabled={command?.refusal !== undefined || working !== undefined}
            onClick={start}
          >
            {t({ en: "Export and download", zh: "导出并下载" })}
          </button>
        </div>
      </div>
    </dialog>
  );
}
