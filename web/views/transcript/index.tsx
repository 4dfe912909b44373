import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { causeOf } from "../../../src/base/errors.js";
import { parseJson } from "../../../src/base/json.js";
import type { Transcript } from "../../../src/server/api.js";
import { useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { chooseFiles } from "../../ui/files.js";
import { t } from "../../ui/preferences.js";
import { Conversation } from "./conversation.js";
import { notesOf } from "./findings.js";

export function TranscriptView({ job, place, rerun }: ViewProps): JSX.Element {
  const route = `jobs/${job.id}/sessions/${place.session}/transcript`;
  const { data, error } = useFetched<Transcript>(route, job.run);
  const notes = useMemo(() => (data ? notesOf(data) : []), [data]);
  const [refusal, setRefusal] = useState<string>();
  if (!data) return <LoadingOrError error={error} />;

  async function addTools(): Promise<void> {
    const [file] = await chooseFiles({ accept: ".json,application/json" });
    if (!file) return;
    try {
      await rerun({ tools: parseJson(await file.text()) });
    } catch (fault) {
      setRefusal(`${file.name}: ${causeOf(fault)}`);
    }
  }

  const removeTools = (): unknown => rerun({ tools: null }).catch((fault) => setRefusal(causeOf(fault)));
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
      {refusal !== undefined && <LoadingOrError error={refusal} />}
      <Conversation key={`${job.run} ${route}`} model={data.model} notes={notes} message={place.message}>
        <button type="button" onClick={job.hasTools ? removeTools : addTools}>
          {t(
            job.hasTools
              ? { en: "Remove tools.json", zh: "移除 tools.json" }
              : { en: "Add tools.json", zh: "添加 tools.json" },
          )}
        </button>
      </Conversation>
    </div>
  );
}
