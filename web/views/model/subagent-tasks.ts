// The model that this view gets holds no text, so the tasks come from the transcript, where that may be shown.
import { useMemo } from "preact/hooks";
import { shortened } from "../../../src/base/words.js";
import type { Model } from "../../../src/model/document.js";
import { elementsOf } from "../../../src/model/elements.js";
import type { Transcript } from "../../../src/server/api.js";
import { useFetched } from "../../shell/client.js";
import type { ViewProps } from "../../shell/view.js";
import { taskOf } from "../transcript/rows.js";

const TASK_LENGTH = 80;

function tasksIn(model: Model): Map<string, string> {
  const { Part: parts, SubagentLink: links } = elementsOf(model);
  const partsById = new Map(parts.map((part) => [part.id, part]));
  const calls = new Map(links.map(({ child, call }) => [child, partsById.get(call ?? "")]));
  return new Map(
    model.trajectories.slice(1).flatMap((thread) => {
      const task = taskOf(thread, calls.get(thread.id));
      return task ? [[thread.id, shortened(task, TASK_LENGTH)]] : [];
    }),
  );
}

/** By the id of each subagent's thread. */
export function useSubagentTasks({ job, sessions, place }: ViewProps): ReadonlyMap<string, string> {
  const threads = sessions[place.session]?.inspection.counts?.elements.Trajectory ?? 0;
  const route = `jobs/${job.id}/sessions/${place.session}/transcript`;
  const { data } = useFetched<Transcript>(job.showsContent && threads > 1 ? route : undefined, job.run);
  return useMemo(() => (data ? tasksIn(data.model) : new Map()), [data]);
}
