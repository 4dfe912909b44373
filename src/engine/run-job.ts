import { mkdirSync } from "node:fs";
import { groupBy, unlessEmpty } from "../base/collections.js";
import { warnOf } from "../base/errors.js";
import { interruptible } from "../base/interruptible.js";
import { yieldPeriodically } from "../base/pause.js";
import type { Found } from "../input/paths.js";
import { Scratch } from "../input/scratch.js";
import type { Identity } from "../inspect/copies/identity.js";
import { type Claim, Claims, type RowList, rowListOf } from "../inspect/outcomes/claims.js";
import type { OutcomeTable } from "../inspect/outcomes/table.js";
import type { Plan, Task } from "../inspect/plan.js";
import { loadPlugins } from "../plugins/plugins.js";
import type { Completer } from "./copies.js";
import type { Job } from "./job.js";
import { MissingSessions } from "./missing-sessions.js";
import { findBatch, type InputOptions, type Paths } from "./options.js";
import { isSmall, Pool } from "./pool.js";
import type { Runner } from "./runner.js";
import { relatedTasks } from "./shards/related.js";
import type { Outcome } from "./wire.js";
import { type Elsewhere, withoutCopies } from "./without-copies.js";
import { type Workload, workloadOf } from "./workload.js";

export interface BatchOptions extends InputOptions {
  /** The number of worker threads. By default a large batch gets one for each core, and a small one none. */
  readonly jobs?: number;
  /** Told before any worker starts. @internal */
  readonly onWorkload?: (workload: Workload) => void;
}

export interface JobOptions extends BatchOptions {
  /** Chooses the tasks to do, in the plan's order. A shard does only some. */
  readonly select?: (plan: Plan) => readonly Task[];
  /** For a shard whose copies `merge` will find. It is told of each run just before its output, and all are kept. */
  readonly onIdentity?: (identity: Identity | undefined, claim: Claim | undefined) => void;
  /** For a caller that itself tells of the rows that no run takes. It is told before the plan is made. */
  readonly onOutcomes?: (rows: RowList) => void;
  /** For a caller that needs the files after the run: archives are unpacked into its `scratch`, which it removes. */
  readonly keeper?: { readonly scratch: Scratch; keep(found: readonly Found[], plan: Plan): void };
}

async function* outcomesOf(task: Task, runner: Runner, pool: Pool | undefined): AsyncGenerator<Outcome, void> {
  if (!pool || "refused" in task) {
    yield* interruptible(runner.run(task), () => "unit" in task && !isSmall(task.unit));
    return;
  }
  const failure = yield* pool.outcomesOf(task.unit);
  if (failure !== undefined) for (const member of task.unit) yield* runner.fail(member, failure);
}

interface Batch {
  readonly plan: Plan;
  readonly runner: Runner;
  readonly pool: Pool | undefined;
  readonly tasks: readonly Task[];
  readonly missing: MissingSessions;
}

async function* readBatch(
  { plan, runner, pool, tasks, missing }: Batch,
  { select, onIdentity, onProgress }: JobOptions,
): AsyncGenerator<Outcome | Elsewhere, void> {
  let mayHaveCopies = false;
  for (const [index, task] of tasks.entries()) {
    for await (const outcome of outcomesOf(task, runner, pool)) {
      if ("output" in outcome) {
        missing.found(outcome.pickedAs);
        mayHaveCopies ||= outcome.identity !== undefined;
        onIdentity?.(outcome.identity, outcome.claim);
      }
      yield onIdentity && "output" in outcome ? { output: outcome.output } : outcome;
      await yieldPeriodically();
    }
    onProgress?.({ phase: "reading", done: index + 1, total: tasks.length });
  }
  // The workers end, and free their memory, while the results that were held back are given out.
  void pool?.close();
  // Nothing will merge this shard's output, so it has to see for itself what the others hold.
  for (const task of select && !onIdentity && mayHaveCopies ? relatedTasks(plan.tasks, tasks) : []) {
    for (const elsewhere of runner.identify(task)) {
      yield { elsewhere };
      await yieldPeriodically();
    }
  }
}

/** Reads the file of an outline again. It gives nothing if the file has changed so much that the run is gone. */
function completer(tasks: readonly Task[], runner: Runner): Completer {
  const byInput = new Map(tasks.map((task) => ["unit" in task && task.unit[0]?.file.display, task]));
  return ({ input, session }) => {
    for (const identity of runner.identify(byInput.get(input) as Task))
      if (identity.session === session) return identity;
    return undefined;
  };
}

/** The libraries that it takes are loaded only where there is such a file. */
async function givenOutcomes({
  outcomes: path,
  onOutcomes,
}: JobOptions): Promise<{ table?: OutcomeTable; claims?: Claims }> {
  if (path === undefined) return {};
  const table = (await import("../inspect/outcomes/load.js")).loadOutcomes(path);
  const rows = rowListOf(table, (await import("../privacy/masking.js")).maskSecrets);
  onOutcomes?.(rows);
  return { table, claims: new Claims(rows) };
}

/**
 * Does a job on every session under the paths, but for copies. The outputs are the same, in the same order, on any
 * number of threads.
 */
export async function* runJob<Settings, Output>(
  paths: Paths,
  job: Job<Settings, Output>,
  settings: NoInfer<Settings>,
  options: JobOptions = {},
): AsyncGenerator<Output, void> {
  const plugins = await loadPlugins(options.plugins);
  const { table, claims } = await givenOutcomes(options);
  const sessions = unlessEmpty(options.sessions ?? []);
  const missing = new MissingSessions(sessions);
  const scratch = new Scratch();
  let pool: Pool | undefined;
  try {
    const found = await findBatch(paths, options.keeper?.scratch ?? scratch, options);
    const [alone, isShard] = [found.length === 1, options.select !== undefined];
    const { source, fileSources } = options;
    const setup = { job: job.name, settings, source, fileSources, sessions, outcomes: table, alone, isShard };
    const workload = workloadOf(found, options.jobs);
    const { workers, threads } = workload;
    options.onWorkload?.(workload);
    if (workers > 0) {
      const scratchFolder = scratch.newPath();
      mkdirSync(scratchFolder);
      pool = new Pool(workers, { ...setup, plugins: options.plugins, scratchFolder });
    }
    // The readers are loaded only now, while the workers load theirs.
    const runner = await (await import("./runner.js")).makeRunner(job, setup, plugins);
    const plan = await runner.plan(found, options, (recognised) => options.select || pool?.speculate(recognised));
    options.keeper?.keep(found, plan);
    const tasks = options.select?.(plan) ?? plan.tasks;
    pool?.start(
      tasks.flatMap((task) => ("unit" in task ? [task.unit] : [])),
      threads > workers ? runner : undefined,
    );
    const byteCopies = groupBy(plan.skips, ({ copyOf }) => copyOf);
    missing.skipped(plan.skips);
    const withSameBytes = (input: string): string[] => (byteCopies.get(input) ?? []).map((skip) => skip.input);
    const outcomes = readBatch({ plan, runner, pool, tasks, missing }, options);
    for (const skip of plan.skips) claims?.note({ skip });
    const isDelivery = job.isDelivery?.(settings) ?? false;
    for await (const outcome of withoutCopies(outcomes, scratch, isDelivery, completer(tasks, runner))) {
      claims?.note(outcome);
      if ("skip" in outcome) options.onSkip?.(outcome.skip);
      else {
        const others = (outcome.copies ?? []).flatMap((copy) => [copy, ...withSameBytes(copy)]);
        const copiesOf = (input: string): string[] | undefined => unlessEmpty([...withSameBytes(input), ...others]);
        yield job.withCopies ? job.withCopies(outcome.output as Output, copiesOf) : (outcome.output as Output);
      }
    }
    // A shard cannot tell, since another may have it.
    if (!options.select && !options.onOutcomes && !sessions) claims?.reportUnused(warnOf(options));
    if (!options.select) missing.refuseAny();
  } finally {
    await pool?.close();
    scratch.remove();
  }
}
