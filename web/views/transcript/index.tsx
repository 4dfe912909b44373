import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Transcript } from "../../../src/server/api.js";
import { useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { t } from "../../ui/preferences.js";
import { ToolsButton } from "../settings/tools-button.js";
import { Conversation } from "./conversation.js";
import { notesOf } from "./findings.js";

export function TranscriptView(props: ViewProps): JSX.Element {
  const { job, place } = props;
  const route = `jobs/${job.id}/sessions/${place.session}/transcript`;
  const { data, error } = useFetched<Transcript>(route, job.run);
  const notes = useMemo(() => (data ? notesOf(data) : []), [data]);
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
      <Conversation key={`${job.run} ${route}`} model={data.model} notes={notes} message={place.message}>
        <ToolsButton {...props} />
      </Conversation>
    </div>
  );
}
