import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { chooseFiles } from "../ui/files.js";
import { t } from "../ui/preferences.js";
import { droppedFiles, toUpload, type Upload } from "./upload.js";

interface Props {
  onFiles(uploads: Promise<Upload[]>): void;
}

/** The whole window takes the drop, since the browser would leave the page for a file that misses the frame. */
export function useDrop(onFiles: Props["onFiles"]): boolean {
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") onFiles(droppedFiles(event.dataTransfer));
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, [onFiles]);
  return over;
}

export function DropZone({ onFiles }: Props): JSX.Element {
  const over = useDrop(onFiles);
  const choose = (webkitdirectory: boolean): void =>
    onFiles(chooseFiles({ multiple: true, webkitdirectory }).then((files) => files.map(toUpload)));
  const title = t({ en: "Drop files, folders or archives here", zh: "把文件、文件夹或压缩包拖到这里" });
  return (
    <section class={over ? "drop over" : "drop"} aria-label={title}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M12 4v11m-4.5-4.5L12 15l4.5-4.5M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3" />
      </svg>
      <h2>{title}</h2>
      <p class="muted">
        {t({
          en: "Nothing leaves this machine. For subagents, bring a session's file together with the folder beside it.",
          zh: "数据不会离开本机。如需包含子智能体，请把会话文件和它旁边的文件夹一起带上。",
        })}
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => choose(false)}>
          {t({ en: "Choose files", zh: "选择文件" })}
        </button>
        <button type="button" onClick={() => choose(true)}>
          {t({ en: "Choose a folder", zh: "选择文件夹" })}
        </button>
      </div>
    </section>
  );
}
