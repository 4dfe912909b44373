import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { SessionRow, Transcript } from "../../../src/server/api.js";
import { useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import { hrefOf } from "../../shell/route.js";
import type { ViewProps } from "../../shell/view.js";
import { t } from "../../ui/preferences.js";
import { ToolsButton } from "../settings/tools-button.js";
import { Conversation } from "./conversation.js";
import { notesOf } from "./findings.js";
import { Refused } from "./refused.js";

export function TranscriptView(props: ViewProps): JSX.Element {
  const { sessions, place } = props;
  const row = sessions[place.session] as SessionRow;
  const { verdict } = row.inspection;
  if (verdict === "ok" || verdict === "partial") return <ReadSession {...props} row={row} />;
  return <Refused inspection={row.inspection} href={hrefOf({ ...place, view: "model", message: undefined })} />;
}

function ReadSession({ row, ...props }: ViewProps & { readonly row: SessionRow }): JSX.Element {
  const { job, place } = props;
  const route = `jobs/${job.id}/sessions/${place.session}/transcript`;
  const { data, error } = useFetched<Transcript>(route, job.run);
  const notes = useMemo(
    () => (data ? notesOf(data.lint, [...data.quality, ...(row.batchChecks ?? [])]) : []),
    [data, row],
  );
  if (!data) return <LoadingOrError error={error} />;

  return (
    <div class="transcript-view">
      {!job.showsContent && (
        <p class="notice info">
          {t({
            en: "Text is replaced by anchors such as ⟨12·ab3f⟩. To read it, start trajkit serve with --show-content.",
            zh: "文本已替换为 ⟨12·ab3f⟩ 这样的锚点。如需查看原文，请用 --show-content 启动 trajkit serve。",
          })}
        </p>
      )}
      <Conversation
        key={`${job.run} ${route}`}
        {...data}
        notes={notes}
        reasons={row.inspection.reasons}
        gate={{
          passed: row.passed,
          unchecked: row.unchecked.flatMap((id) => data.checkTitles[id] ?? []),
        }}
        message={place.message}
        hrefOf={(message, parameters) => hrefOf({ ...place, message }, parameters)}
      >
        <ToolsButton {...props} />
      </Conversation>
    </div>
  );
}
