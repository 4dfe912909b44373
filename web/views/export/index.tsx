import "./export.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Wording } from "../../../src/base/languages.js";
import { counted, grouped } from "../../../src/base/words.js";
import type { ViewProps } from "../../shell/view.js";
import { t } from "../../ui/preferences.js";
import { ExportDialog } from "./dialog.js";

interface Props extends ViewProps {
  readonly positions: readonly number[];
  readonly scope: "session" | "selected" | "filtered";
}

function titleOf({ scope, positions: { length }, sessions }: Props): Wording {
  const count = grouped(length);
  if (scope === "session" || sessions.length === 1) return { en: "Export this session", zh: "导出此会话" };
  if (length === sessions.length) return { en: `Export all ${count} sessions`, zh: `导出全部 ${count} 个会话` };
  const zh = scope === "selected" ? "选中" : "筛选出";
  return { en: `Export ${counted(length, `${scope} session`)}`, zh: `导出${zh}的 ${count} 个会话` };
}

export function ExportMenu(props: Props): JSX.Element {
  const { job, positions, scope } = props;
  const [isOpen, setOpen] = useState(false);
  const title = titleOf(props);
  // Whoever exports the session before them has chosen it, whatever its verdict.
  const initial =
    scope === "session"
      ? ({ kind: "html", passing: false } as const)
      : ({ kind: job.showsContent ? "rows" : "model", passing: true } as const);
  return (
    <>
      <button type="button" class="no-print" disabled={positions.length === 0} onClick={() => setOpen(true)}>
        {t(title)}…
      </button>
      {isOpen && <ExportDialog {...props} title={title} initial={initial} onClose={() => setOpen(false)} />}
    </>
  );
}
