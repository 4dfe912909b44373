import type { JSX } from "preact";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { useAttempt } from "../../ui/attempt.js";
import { withJsonFile } from "../../ui/files.js";
import { t } from "../../ui/preferences.js";
import { nameOf } from "../model/source-names.js";

/** Adds or removes the tools.json of the open session's agent. Other agents have other tools. */
export function ToolsButton({ catalogue, job, sessions, place, rerun }: ViewProps): JSX.Element | null {
  const [error, attempt] = useAttempt();
  const source = sessions[place.session]?.inspection.source;
  if (!source) return null;
  const name = nameOf(catalogue.sources, source);
  const set = (tools: unknown): Promise<void> => rerun({ sourceTools: { [source]: tools } });
  const hasOwn = job.sourcesWithTools.includes(source);
  const choice = hasOwn
    ? { act: () => set(null), en: `Remove tools.json for ${name}`, zh: `移除 ${name} 的 tools.json` }
    : job.hasTools
      ? { act: () => rerun({ tools: null }), en: "Remove tools.json for all", zh: "移除所有会话的 tools.json" }
      : { act: () => withJsonFile(set), en: `Add tools.json for ${name}`, zh: `为 ${name} 添加 tools.json` };
  return (
    <>
      <button type="button" onClick={() => attempt(choice.act())}>
        {t(choice)}
      </button>
      {error && <LoadingOrError error={error} />}
    </>
  );
}
