import { mkdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { MIB } from "../base/limits.js";
import { pauseNowAndThen } from "../base/pause.js";
import type { Found } from "../input/paths.js";
import { Scratch } from "../input/scratch.js";
import { Detector } from "../inspect/detector.js";
import type { Task } from "../inspect/plan.js";
import { SOURCES } from "../sources/table.js";
import type { JobName, OutputOf, SettingsOf } from "./jobs/table.js";
import { findBatch, type InputOptions, type Paths, planBatch } from "./options.js";
import { Pool } from "./pool.js";
import { failedTask, makeRunner, type Runner } from "./runner.js";
import type { Outcome } from "./wire.js";

export interface BatchOptions extends InputOptions {
  /** The number of worker threads. By default a large batch gets one for each core, and a small one none. */
  readonly jobs?: number;
}

/** Below this, starting workers takes longer than they save. */
const BYTES_WORTH_A_WORKER = 8 * MIB;

function workersFor(found: readonly Found[], jobs: number | undefined): number {
  const files = found.flatMap((entry) => (entry.kind === "file" ? entry.file : []));
  if (jobs !== undefined) return Math.min(jobs, files.length);
  const most = Math.min(availableParallelism(), files.length);
  let bytes = 0;
  for (const { path } of files) {
    bytes += statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (bytes >= most * BYTES_WORTH_A_WORKER) break;
  }
  return Math.min(most, Math.floor(bytes / BYTES_WORTH_A_WORKER));
}

async function* outcomesOf(task: Task, run: Runner, pool: Pool | undefined): AsyncGenerator<Outcome, void> {
  if (!pool || "refused" in task) {
    yield* run(task);
    return;
  }
  const failure = yield* pool.outcomesOf(task.unit);
  if (failure !== undefined) for (const { file } of task.unit) yield* run(failedTask(file.display, failure));
}

/** Does a job on every session under the paths. The outputs are the same, in the same order, on any number of threads. */
export async function* runJob<Name extends JobName>(
  paths: Paths,
  job: Name,
  settings: SettingsOf<Name>,
  options: BatchOptions = {},
): AsyncGenerator<OutputOf<Name>, void> {
  const scratch = new Scratch();
  let pool: Pool | undefined;
  try {
    const detector = new Detector(SOURCES, options.source);
    const found = await findBatch(paths, scratch, options);
    const setup = { job, settings, source: options.source, alone: found.length === 1 };
    const run = await makeRunner(setup);
    const workers = workersFor(found, options.jobs);
    if (workers > 0) {
      const scratchFolder = scratch.newPath();
      mkdirSync(scratchFolder);
      pool = new Pool(workers, { ...setup, scratchFolder });
    }
    const { tasks } = await planBatch(found, detector, options);
    pool?.start(tasks.flatMap((task) => ("unit" in task ? [task.unit] : [])));
    for (const [index, task] of tasks.entries()) {
      for await (const outcome of outcomesOf(task, run, pool)) {
        if ("skip" in outcome) options.onSkip?.(outcome.skip);
        else yield outcome.output as OutputOf<Name>;
        await pauseNowAndThen();
      }
      options.onProgress?.({ phase: "reading", done: index + 1, total: tasks.length });
    }
  } finally {
    await pool?.close();
    scratch.remove();
  }
}
