import { mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { sum, unlessEmpty } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import { interruptible } from "../base/interruptible.js";
import { MIB } from "../base/limits.js";
import { yieldPeriodically } from "../base/pause.js";
import { sizeOf } from "../input/bytes.js";
import type { Found } from "../input/paths.js";
import { Scratch } from "../input/scratch.js";
import type { Plan, Task } from "../inspect/plan.js";
import { loadPlugins } from "../plugins/plugins.js";
import type { Job } from "./job.js";
import { findBatch, type InputOptions, type Paths } from "./options.js";
import { isSmall, Pool, SMALL_UNIT_BYTES } from "./pool.js";
import type { Runner } from "./runner.js";
import type { Outcome } from "./wire.js";

export interface BatchOptions extends InputOptions {
  /** The number of worker threads. By default a large batch gets one for each core, and a small one none. */
  readonly jobs?: number;
}

export interface JobOptions extends BatchOptions {
  /** Chooses the tasks to do, in the plan's order. A shard does only some. */
  readonly select?: (plan: Plan) => readonly Task[];
}

/** Below this, starting workers takes longer than they save. */
const MIN_BYTES_PER_WORKER = 8 * MIB;

interface PoolSize {
  readonly workers: number;
  /** The main thread reads small units too, in place of one worker. That saves the start of a thread. */
  readonly mainReads: boolean;
}

function poolSizeFor(found: readonly Found[], jobs: number | undefined): PoolSize {
  const files = found.flatMap((entry) => (entry.kind === "file" ? entry.file : []));
  if (jobs !== undefined) return { workers: Math.min(jobs, files.length), mainReads: false };
  const sizes = files.map(sizeOf);
  const threads = Math.min(availableParallelism(), files.length, Math.floor(sum(sizes) / MIN_BYTES_PER_WORKER));
  const mainReads = threads > 1 && sum(sizes.filter((size) => size <= SMALL_UNIT_BYTES)) >= 0.9 * sum(sizes);
  return { workers: mainReads ? threads - 1 : threads, mainReads };
}

async function* outcomesOf(task: Task, runner: Runner, pool: Pool | undefined): AsyncGenerator<Outcome, void> {
  if (!pool || "refused" in task) {
    yield* interruptible(runner.run(task), () => "unit" in task && !isSmall(task.unit));
    return;
  }
  const failure = yield* pool.outcomesOf(task.unit);
  if (failure !== undefined) for (const { file } of task.unit) yield* runner.fail(file.display, failure);
}

/** Does a job on every session under the paths. The outputs are the same, in the same order, on any number of threads. */
export async function* runJob<Settings, Output>(
  paths: Paths,
  job: Job<Settings, Output>,
  settings: NoInfer<Settings>,
  options: JobOptions = {},
): AsyncGenerator<Output, void> {
  const plugins = await loadPlugins(options.plugins);
  const sessions = unlessEmpty(options.sessions ?? []);
  const unseen = new Set(sessions);
  const scratch = new Scratch();
  let pool: Pool | undefined;
  try {
    const found = await findBatch(paths, scratch, options);
    const setup = { job: job.name, settings, source: options.source, sessions, alone: found.length === 1 };
    const { workers, mainReads } = poolSizeFor(found, options.jobs);
    if (workers > 0) {
      const scratchFolder = scratch.newPath();
      mkdirSync(scratchFolder);
      pool = new Pool(workers, { ...setup, plugins: options.plugins, scratchFolder });
    }
    // The readers are loaded only now, while the workers load theirs.
    const runner = await (await import("./runner.js")).makeRunner(job, setup, plugins);
    const plan = await runner.plan(found, options, (recognised) => options.select || pool?.speculate(recognised));
    const tasks = options.select?.(plan) ?? plan.tasks;
    pool?.start(
      tasks.flatMap((task) => ("unit" in task ? [task.unit] : [])),
      mainReads ? runner : undefined,
    );
    for (const [index, task] of tasks.entries()) {
      for await (const outcome of outcomesOf(task, runner, pool)) {
        if ("skip" in outcome) options.onSkip?.(outcome.skip);
        else {
          unseen.delete(outcome.pickedAs ?? "");
          yield outcome.output as Output;
        }
        await yieldPeriodically();
      }
      options.onProgress?.({ phase: "reading", done: index + 1, total: tasks.length });
    }
    // A shard cannot tell, since another may have it.
    if (unseen.size > 0 && !options.select)
      throw new UsageError(
        `No input has the session ${[...unseen].join(" or ")}. \`trajkit inspect --json\` lists the ids.`,
      );
  } finally {
    await pool?.close();
    scratch.remove();
  }
}
