import "./model.css";
import type { JSX } from "preact";
import type { ModelDetail } from "../../../src/server/api.js";
import { useFetched } from "../../shell/client.js";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { Candidates } from "./candidates.js";
import { ConformanceCard } from "./conformance.js";
import { Explorer } from "./explorer.js";
import { ForcedNotice, ForceForm } from "./force.js";
import { LedgerCard } from "./ledger.js";
import { ShapeCard } from "./shape.js";
import { useSubagentTasks } from "./subagent-tasks.js";
import { Summary } from "./summary.js";

export function ModelView(props: ViewProps): JSX.Element {
  const { catalogue, job, sessions, place, rerun } = props;
  const tasks = useSubagentTasks(props);
  const route = `jobs/${job.id}/sessions/${place.session}/model`;
  const { data, error } = useFetched<ModelDetail>(route, job.run);
  // The list already holds the verdict, so it shows while a large model is still on its way.
  const inspection = data?.inspection ?? sessions[place.session]?.inspection;
  if (!inspection) return <LoadingOrError error={error} />;
  const { verdict, refusal, ledger, conformance } = inspection;
  const { sources } = catalogue;
  const candidates = refusal?.candidates ?? data?.candidates;
  const forcing = { catalogue, job, rerun, input: inspection.input };
  const usable = verdict === "ok" || verdict === "partial";
  return (
    <div class="model-view stack" key={route}>
      <ForcedNotice {...forcing} />
      <Summary inspection={inspection} callCounts={data?.callCounts} sources={sources}>
        {!usable && <ForceForm {...forcing} />}
      </Summary>
      <div class="model-cards">
        <Candidates candidates={candidates} inspection={inspection} sources={sources} />
        {refusal?.shape && <ShapeCard shape={refusal.shape} />}
        {ledger && <LedgerCard ledger={ledger} />}
        {usable && conformance && <ConformanceCard conformance={conformance} />}
      </div>
      {data?.model && <Explorer model={data.model} place={place} tasks={tasks} />}
      {usable && !data && <LoadingOrError error={error} />}
    </div>
  );
}
