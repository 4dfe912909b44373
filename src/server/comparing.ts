// Compares two jobs by what their runs measured, as `compare` does two paths.
import { type Batch, comparisonOf } from "../analysis/compare/comparison.js";
import type { Both, Comparison, Paired } from "../analysis/compare/report.js";
import { onBoth } from "../analysis/compare/tasks.js";
import { groupBy } from "../base/collections.js";
import { type Content, markup } from "../base/markup.js";
import { type TaskWriter, taskName } from "../commands/compare/html.js";
import { pricingOf } from "../prices/cost.js";
import { Anchors } from "../privacy/anchors.js";
import { anchorScore } from "./anchoring.js";
import { MEASURES_FILE, readAnswer, SESSIONS_FILE } from "./answers.js";
import type { SessionRow } from "./api.js";
import type { Measures } from "./figures.js";
import type { Run } from "./job.js";
import { isForced } from "./run-setup.js";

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

interface Side extends Batch {
  /** The keys of each task's sessions. A comparison names a task with its benchmark only where there are several. */
  readonly sessions: ReadonlyMap<string, readonly { readonly key: string }[]>;
}

async function sideOf({ folder, input }: Run, show: (task: string) => string): Promise<Side> {
  const { entries, skipped } = await readAnswer<Measures>(folder, MEASURES_FILE);
  const rows = await readAnswer<SessionRow[]>(folder, SESSIONS_FILE);
  const keys = new Map(rows.map(({ key, place, inspection }) => [`${place} ${inspection.input}`, key]));
  const named = entries.flatMap(({ benchmark, task, ...entry }) => {
    const key = entry.measured && keys.get(`${entry.place} ${entry.input}`);
    return task === undefined || !key ? [] : [task, `${benchmark}/${task}`].map((name) => ({ key, name }));
  });
  return { inputs: [input.name], entries, skipped, sessions: groupBy(named, ({ name }) => show(name)) };
}

function linksTo(task: string, side: keyof Both<Side>, { sessions }: Side): Content {
  const some = sessions.get(task)?.slice(0, LINKS_A_SIDE);
  return some?.map(({ key }) => markup` <a data-side="${side}" data-session="${key}">${side.toUpperCase()}</a>`);
}

/** Task ids are shown only if both jobs show their text. */
export async function compareRuns(runs: Both<Run>, anchorKey: string): Promise<Compared> {
  const anchors = runs.a.input.showsContent && runs.b.input.showsContent ? undefined : new Anchors(anchorKey);
  const show = (task: string): string => anchors?.hide(task) ?? task;
  const sides = { a: await sideOf(runs.a, show), b: await sideOf(runs.b, show) };
  const whole = comparisonOf(sides, {
    pricing: pricingOf(),
    forced: isForced(runs.a.settings) || isForced(runs.b.settings),
    rules: runs.a.settings.project.rules,
    isGate: false,
  });
  const anchored = (): Comparison => ({
    ...whole,
    paired: whole.paired && withTasksHidden(whole.paired, show),
    ...onBoth(whole, (side) => ({ ...side, skipped: side.skipped?.map((skip) => anchorScore(skip, anchorKey)) })),
  });
  return {
    comparison: anchors ? anchored() : whole,
    writeTask: (task) => [taskName(task), linksTo(task, "a", sides.a), linksTo(task, "b", sides.b)],
  };
}
