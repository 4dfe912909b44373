import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toJson } from "../../../src/base/json.js";
import type { ExportCommand, ExportRequest } from "../../../src/server/exports/api.js";
import { request } from "../../shell/client.js";
import { saveFile } from "../../ui/files.js";
import { t } from "../../ui/preferences.js";

/** A request that is refused has no command. Exporting it tells why. */
export function useCommand(route: string, asked: ExportRequest): ExportCommand | undefined {
  const [answer, setAnswer] = useState<{ asked: ExportRequest; command: ExportCommand }>();
  useEffect(() => {
    let wanted = true;
    request<ExportCommand>(route, asked).then(
      (command) => wanted && setAnswer({ asked, command }),
      () => undefined,
    );
    return () => {
      wanted = false;
    };
  }, [route, asked]);
  return answer?.asked === asked ? answer.command : undefined;
}

export function EquivalentCommand({ command, config, notes = [] }: Partial<ExportCommand>): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const copy = (): unknown => navigator.clipboard.writeText(command ?? "").then(() => setCopied(command));
  return (
    <section class="export-command">
      <div class="row">
        <h3 class="grow">{t({ en: "The same on the command line", zh: "等效命令" })}</h3>
        {config !== undefined && (
          <button type="button" class="quiet" onClick={() => saveFile(new Blob([toJson(config, 2)]), "qc.json")}>
            {t({ en: "Download its qc.json", zh: "下载其中的 qc.json" })}
          </button>
        )}
        <button type="button" class="quiet" disabled={command === undefined} onClick={copy}>
          {t(command !== undefined && copied === command ? { en: "Copied", zh: "已复制" } : { en: "Copy", zh: "复制" })}
        </button>
      </div>
      <textarea class="mono" rows={3} readOnly value={command ?? ""} aria-label={t({ en: "Command", zh: "命令" })} />
      {notes.map((note) => (
        <p key={note.en} class="muted">
          {t(note)}
        </p>
      ))}
    </section>
  );
}
