// Compares two jobs by what their runs measured, as `compare` does two paths.
import { comparisonOf } from "../analysis/compare/comparison.js";
import type { Both, Comparison, Paired } from "../analysis/compare/report.js";
import { type Entry, onBoth } from "../analysis/compare/tasks.js";
import { groupBy } from "../base/collections.js";
import { markup } from "../base/markup.js";
import { type TaskWriter, taskName } from "../commands/compare/html.js";
import type { Skip } from "../input/skips.js";
import { pricingOf } from "../prices/cost.js";
import { Anchors } from "../privacy/anchors.js";
import { MEASURES_FILE, readAnswer } from "./answers.js";
import type { Run } from "./job.js";
import { isForced } from "./run-setup.js";

/** What a run leaves for a comparison. Its task ids are not anchored, so it is never served. */
export interface Measures {
  readonly entries: readonly (Entry & { readonly key: string })[];
  readonly skipped: readonly Skip[];
}

export interface Compared {
  readonly comparison: Comparison;
  /** Adds to a task's name a link for each of its sessions, to which the page gives an address. */
  readonly writeTask: TaskWriter;
}

const LINKS_A_SIDE = 8;

function withTasksHidden(paired: Paired, hide: (task: string) => string): Paired {
  const lists = (["onlyA", "onlyB", "missingInA", "missingInB", "unknown"] as const).map((list) => [
    list,
    paired[list].map(hide),
  ]);
  return { ...paired, ...Object.fromEntries(lists) };
}

/** A comparison names a task with its benchmark only where there are several. */
function sessionsByTask({ entries }: Measures, hide: (task: string) => string): Map<string, { key: string }[]> {
  const named = entries.flatMap(({ key, benchmark, task, measured }) =>
    task === undefined || !measured ? [] : [task, `${benchmark}/${task}`].map((name) => ({ key, name })),
  );
  return groupBy(named, ({ name }) => hide(name));
}

/** Task ids are shown only if both jobs show their text. */
export async function compareRuns(runs: Both<Run>, anchorKey: string): Promise<Compared> {
  const read = ({ folder }: Run): Promise<Measures> => readAnswer(folder, MEASURES_FILE);
  const measures = { a: await read(runs.a), b: await read(runs.b) };
  const { paired, a, b, ...figures } = comparisonOf(
    { a: { ...measures.a, inputs: [runs.a.input.name] }, b: { ...measures.b, inputs: [runs.b.input.name] } },
    {
      pricing: pricingOf(),
      forced: isForced(runs.a.settings) || isForced(runs.b.settings),
      rules: runs.a.settings.project.rules,
      isGate: false,
    },
  );
  const anchors = new Anchors(anchorKey);
  const hide = (task: string): string =>
    runs.a.input.showsContent && runs.b.input.showsContent ? task : anchors.hide(task);
  const skipsOf = ({ state: { skips }, input }: Run, own?: readonly Skip[]): readonly Skip[] | undefined =>
    own && (input.showsContent ? own : skips);
  const sessions = onBoth(measures, (side) => sessionsByTask(side, hide));
  const linksTo = (task: string, side: keyof Both<Run>): ReturnType<TaskWriter> =>
    sessions[side]
      .get(task)
      ?.slice(0, LINKS_A_SIDE)
      .map(
        ({ key }) => markup` <a class="${side}" data-side="${side}" data-session="${key}">${side.toUpperCase()}</a>`,
      );
  return {
    comparison: {
      ...figures,
      paired: paired && withTasksHidden(paired, hide),
      a: { ...a, skipped: skipsOf(runs.a, a.skipped) },
      b: { ...b, skipped: skipsOf(runs.b, b.skipped) },
    },
    writeTask: (task) => [taskName(task), linksTo(task, "a"), linksTo(task, "b")],
  };
}
