import { extended } from "../base/collections.js";
import { LimitError, PluginError, WordedError, warnOf, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { wordedSentence } from "../base/words.js";
import type { InputFile } from "../input/file.js";
import type { Found } from "../input/paths.js";
import { agentsNameOf, type Delivered } from "../inspect/copies/delivered.js";
import { type Identity, identityOf, isAgentsOwn } from "../inspect/copies/identity.js";
import type { Refused } from "../inspect/detected-files.js";
import { Detector } from "../inspect/detector.js";
import { logsOf, type Member, type Recognised } from "../inspect/members.js";
import { claimOf } from "../inspect/outcomes/claims.js";
import { overrideBy } from "../inspect/outcomes/match.js";
import { withOutcomes } from "../inspect/outcomes/plan.js";
import { type Picked, tasksNamedBy } from "../inspect/pick-sessions.js";
import { makePlan, type Plan, type Task } from "../inspect/plan.js";
import { readTask } from "../inspect/read-task.js";
import { type Inspection, refusedReading } from "../inspect/reading.js";
import { refusalOf } from "../inspect/refusal.js";
import { withScore } from "../inspect/with-score.js";
import { type Scored, scoreIn } from "../model/scored.js";
import type { Plugins } from "../plugins/added.js";
import { maskId, maskInspection, maskScore } from "../privacy/masked-inspection.js";
import { maskSecrets } from "../privacy/masking.js";
import { rankedSourcesWith } from "../sources/with-plugins.js";
import type { Job } from "./job.js";
import type { InputOptions } from "./options.js";
import type { Outcome, WorkerSetup } from "./wire.js";

/** Runs a job, alike in a worker and in the main thread. */
export interface Runner {
  plan(found: readonly Found[], options: InputOptions, onRecognised: (file: Recognised) => void): Promise<Plan>;
  /** Reads a task, and does the job on each of its sessions. */
  run(task: Task): Iterable<Outcome>;
  /** Reads a task only to learn which runs it holds. */
  identify(task: Task): Iterable<Identity>;
  /** Reports that the work on an input failed. */
  fail(member: Member, cause: Wording): Iterable<Outcome>;
}

export async function planBatch(
  found: readonly Found[],
  detector: Detector,
  options: InputOptions,
  onRecognised?: (file: Recognised) => void,
  amend = (plan: Plan): Plan => plan,
  isDelivery = false,
): Promise<Plan> {
  const { onProgress, onSkip } = options;
  const onFile = (done: number, recognised?: Recognised): void => {
    if (recognised) onRecognised?.(recognised);
    onProgress?.({ phase: "recognising", done, total: found.length });
  };
  const plan = amend(await makePlan(found, detector, onFile, warnOf(options), isDelivery));
  for (const skip of plan.skips) onSkip?.(skip);
  return plan;
}

const RUN_ALONE: Wording = {
  en: "Run it alone, and report the fault if it stops again.",
  zh: "请单独运行它；如果再次中止，请报告这个故障。",
};

function failedInput(input: string, error: unknown): Refused {
  const [cause, nextStep] =
    error instanceof PluginError
      ? [error.fault, wordedSentence(PluginError.nextStep)]
      : [wordedCause(error), error instanceof LimitError ? error.nextStep : RUN_ALONE];
  const message = { en: `The work on it stopped: ${cause.en}.`, zh: `处理中止：${cause.zh}。` };
  return { input, candidates: [], refusal: refusalOf("unfinished", message, nextStep) };
}

/** Of a file that its bytes show to be a copy. */
const originalOf = (task: Task): string | undefined => ("unit" in task ? task.unit[0]?.copyOf : undefined);

export async function makeRunner(
  job: Job<unknown, unknown>,
  { settings, source, fileSources, sessions, outcomes, alone, isShard }: Omit<WorkerSetup, "plugins" | "scratchFolder">,
  plugins: Plugins,
): Promise<Runner> {
  const prepared = await job.prepare(settings, plugins);
  const work = ({ inspection, model, place }: Picked, file?: InputFile): unknown =>
    prepared({ inspection: maskInspection(inspection), model }, file, place);
  const detector = new Detector(rankedSourcesWith(plugins.sources), source, fileSources);
  const { fingerprint = false, onlyInspected = false } = job;
  const override = outcomes && overrideBy(outcomes);
  const isDelivery = job.isDelivery?.(settings) ?? false;
  const taskSettings = {
    isDelivery,
    detector,
    fingerprint,
    onlyInspected,
    sessions: sessions && new Set(sessions),
    alone,
    override,
  };
  const failure = (input: string, error: unknown, score?: Scored): Outcome => {
    const reading = withScore(refusedReading(failedInput(input, error), detector.isForced(input)), score, override);
    return { output: work(reading), claim: claimOf(reading.inspection, outcomes?.file) };
  };
  const amend = (plan: Plan): Plan => {
    const { tasks, skips } = outcomes && override ? withOutcomes(plan, outcomes.file, override) : plan;
    // A trial without a log is not among the sessions that were asked for.
    return {
      tasks: sessions ? tasksNamedBy(sessions, tasks, skips) : tasks,
      skips: skips.map(sessions ? ({ input, reason, copyOf }) => ({ input, reason, copyOf }) : maskScore),
    };
  };
  const identityIn = ({ model, inspection, namedAfterFile }: Picked, asOutline = false): Identity | undefined => {
    const identity = model && identityOf(model, inspection.input, { namedAfterFile, alone, asOutline });
    // Skips and partial files show the id.
    return (
      identity && {
        ...identity,
        session: identity.session && maskId(identity.session),
        score: scoreIn(maskScore(inspection)),
      }
    );
  };
  const delivered = (output: unknown, { input, source: id }: Inspection, copyOf: string | undefined): unknown =>
    isDelivery
      ? extended(output as object, {
          copyOf: copyOf === undefined ? undefined : { input: copyOf },
          agentsName: id === null ? undefined : agentsNameOf(detector.source(id), input),
        } satisfies Delivered)
      : output;
  function* identify(task: Task): Generator<Identity, void> {
    if (originalOf(task) !== undefined) return;
    for (const outcome of readTask(task, { ...taskSettings, fingerprint: false })) {
      const identity = "inspection" in outcome && identityIn(outcome);
      if (identity) yield identity;
    }
  }
  function* run(task: Task): Generator<Outcome, void> {
    const files = new Map("unit" in task ? task.unit.flatMap(logsOf).map(({ file }) => [file.display, file]) : []);
    const copyOf = originalOf(task);
    let mayOutline = !isShard && files.size === 1;
    for (const outcome of readTask(task, taskSettings)) {
      if (!("inspection" in outcome)) {
        yield { skip: { ...maskScore(outcome), reason: maskSecrets(outcome.reason) } };
        continue;
      }
      const { input, session } = outcome.inspection;
      const file = files.get(input);
      try {
        const done = (): unknown => delivered(work(outcome, file), outcome.inspection, copyOf);
        if (copyOf !== undefined) {
          yield { output: done(), pickedAs: outcome.pickedAs };
          continue;
        }
        // The agent's own file is seldom a copy, and so is hashed in full only if it seems to be one.
        const identity = identityIn(outcome, mayOutline && isAgentsOwn(file?.baseName ?? "", session));
        mayOutline = false;
        const claim = claimOf(outcome.inspection, outcomes?.file);
        yield { identity, output: done(), pickedAs: outcome.pickedAs, claim };
      } catch (error) {
        if ("refused" in task) throw error;
        yield { ...failure(input, error, scoreIn(outcome.inspection)), pickedAs: outcome.pickedAs };
      }
    }
  }
  return {
    plan: (found, options, onRecognised) => planBatch(found, detector, options, onRecognised, amend, isDelivery),
    run,
    identify,
    fail: ({ file, score }, cause) => [failure(file.display, new WordedError(cause), score)],
  };
}
