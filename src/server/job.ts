// One input, and its runs. The last run that finished keeps its settings and answers until a newer one has finished.
import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { mapValues } from "../base/collections.js";
import { wordedCause } from "../base/errors.js";
import type { JobState, ReplacedRun } from "./api.js";
import { Exports } from "./exports/exports.js";
import { failureOf, HttpError } from "./failure.js";
import { PRIVATE, removeFolder } from "./folders.js";
import type { Limiter } from "./limiter.js";
import { type End, type RunResult, runInProcess } from "./run.js";
import type { RunInput, RunSetup, Settings } from "./run-setup.js";
import { describeSettings } from "./settings.js";

export interface JobInput extends RunInput {
  readonly name: string;
  readonly showsContent: boolean;
}

export interface Run extends RunSetup {
  readonly input: JobInput;
  /** Where its answers are. */
  readonly folder: string;
  state: JobState;
  passes?: RunResult["passes"];
}

const NO_RESULTS = { sessions: 0, passed: 0, lintFindings: 0, skips: [], warnings: [], warningsZh: [] } as const;
const STILL_RUNNING = {
  en: "The job is still running. Ask again when it is done.",
  zh: "任务仍在运行，请在完成后再试。",
};
const REPLACED = {
  en: "The job has been run again, and these results were replaced. Load the page again to see the new ones.",
  zh: "该任务已重新运行，这份结果已被替换。请刷新页面查看新结果。",
};

/** What cannot be removed now goes with the job's folder. */
const discard = (run: Run): Promise<void> => removeFolder(run.folder).catch(() => undefined);

export class ServerJob {
  /** One key for all runs, so that equal texts keep equal anchors. */
  readonly anchorKey = randomBytes(32).toString("hex");
  readonly exports: Exports;
  #started = 0;
  #latest: Run;
  #finished?: Run;
  /** The finished run before that one. Its answers are gone, and its settings are the way back. */
  #replaced?: Run;
  #cancel = new AbortController();
  #working: Promise<void> = Promise.resolve();

  /** Starts the first run. */
  constructor(
    readonly id: string,
    readonly folder: string,
    readonly input: JobInput,
    readonly limiter: Limiter,
    settings: Settings,
  ) {
    this.exports = new Exports(folder, limiter);
    this.#latest = this.#start(settings);
  }

  get state(): JobState {
    const { state } = this.#latest;
    return state.status === "done" ? state : { ...state, finished: this.#finished?.state };
  }

  /** The run with this number, by default the latest, if it has results. Otherwise the request is refused. */
  finishedRun(number = this.#latest.state.run): Run {
    if (this.#finished?.state.run === number) return this.#finished;
    const { run, error, errorZh } = this.#latest.state;
    if (run !== number) throw new HttpError(409, REPLACED);
    throw new HttpError(409, error && errorZh ? { en: error, zh: errorZh } : STILL_RUNNING);
  }

  settingsOf(number = this.#latest.state.run): Settings {
    const run = [this.#latest, this.#finished, this.#replaced].find((each) => each?.state.run === number);
    if (run) return run.settings;
    throw new HttpError(409, REPLACED);
  }

  /** Takes the place of a run that has not finished. */
  rerun(settings: Settings): JobState {
    this.#latest = this.#start(settings);
    return this.state;
  }

  /** Goes back to the last finished run. A run that has finished meanwhile stays, and so does a newer one. */
  async cancel(number: number): Promise<JobState> {
    if (!this.#finished)
      throw new HttpError(409, {
        en: "The job has no earlier results to go back to. Delete the job instead.",
        zh: "该任务没有可恢复的早先结果，请直接删除任务。",
      });
    if (this.#latest.state.run === number) {
      this.#latest = this.#finished;
      await this.#stop();
    }
    return this.state;
  }

  /** Ends all its work. */
  async close(): Promise<void> {
    await Promise.all([this.#stop(), this.exports.close()]);
  }

  /** The process is killed at once, and is gone when this settles. */
  #stop(): Promise<void> {
    this.#cancel.abort();
    return this.#working;
  }

  #start(settings: Settings): Run {
    const { id, input } = this;
    const number = ++this.#started;
    const { name, showsContent } = input;
    const run: Run = {
      input,
      settings,
      folder: join(this.folder, `run-${number}`),
      state: { id, run: number, name, status: "running", showsContent, ...describeSettings(settings), ...NO_RESULTS },
    };
    const stopped = this.#stop();
    this.#cancel = new AbortController();
    const { signal } = this.#cancel;
    this.#working = stopped
      .then(() => this.#work(run, signal))
      .catch((error: unknown) => {
        const { en, zh } = wordedCause(error);
        return { error: { en: `The work stopped: ${en}.`, zh: `处理中断：${zh}。` } };
      })
      .then((end) => (end && !signal.aborted ? this.#finish(run, end) : discard(run)));
    return run;
  }

  #work(run: Run, signal: AbortSignal): Promise<End<RunResult> | undefined> {
    const { input, settings, folder } = run;
    const order = { input, settings, folder, anchorKey: this.anchorKey, showsContent: input.showsContent };
    return this.limiter.run(signal, () => {
      mkdirSync(folder, { mode: PRIVATE });
      return runInProcess<RunResult>("server-run.js", order, signal, (progress) => {
        run.state = { ...run.state, progress };
      });
    });
  }

  async #finish(run: Run, end: End<RunResult>): Promise<void> {
    const state = { ...run.state, progress: undefined };
    if ("error" in end) {
      const error = mapValues(end.error, (text) => text.replaceAll(this.folder, ""));
      run.state = { ...state, status: "failed", ...failureOf(error) };
      return discard(run);
    }
    const earlier = this.#finished;
    const { passes, ...totals } = end;
    run.passes = passes;
    run.state = { ...state, status: "done", ...totals, replaced: earlier && replacedRun(earlier, passes) };
    [this.#finished, this.#replaced] = [run, earlier];
    if (earlier) await discard(earlier);
  }
}

function replacedRun({ settings, state, passes }: Run, now: RunResult["passes"]): ReplacedRun {
  const { run, sessions, passed, lintFindings } = state;
  const turnedTo = (result: boolean): number =>
    [...now].filter(([key, each]) => each === result && passes?.get(key) === !result).length;
  const turns = { nowPassing: turnedTo(true), nowFailing: turnedTo(false) };
  return { run, sessions, passed, lintFindings, ...turns, ...describeSettings(settings) };
}
