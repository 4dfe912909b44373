// One input, and its latest run.
import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../base/errors.js";
import type { JobState } from "./api.js";
import { PRIVATE, removeFolder } from "./folders.js";
import type { Limiter } from "./limiter.js";
import { type RunInput, type RunResult, runInProcess } from "./run.js";
import type { Settings } from "./settings.js";

export interface JobInput extends RunInput {
  readonly name: string;
  readonly showsContent: boolean;
}

export class ServerJob {
  /** One key for all runs, so that equal texts keep equal anchors. */
  readonly #anchorKey = randomBytes(32).toString("hex");
  #cancel = new AbortController();
  #working: Promise<void> = Promise.resolve();
  state: JobState;

  constructor(
    id: string,
    readonly folder: string,
    readonly input: JobInput,
    readonly limiter: Limiter,
    public settings: Settings,
  ) {
    this.state = this.#stateAtStart(id, 0);
  }

  #stateAtStart(id: string, run: number): JobState {
    const { name, showsContent } = this.input;
    const [source, hasTools] = [this.settings.config.format, this.settings.tools !== undefined];
    return { id, run, name, status: "running", source, hasTools, showsContent, sessions: 0, skips: [], warnings: [] };
  }

  get answersFolder(): string {
    return join(this.folder, `run-${this.state.run}`);
  }

  /** Takes the place of the run before it. */
  run(settings: Settings): JobState {
    const [stopped, stale] = [this.stop(), this.answersFolder];
    this.settings = settings;
    this.state = this.#stateAtStart(this.state.id, this.state.run + 1);
    this.#cancel = new AbortController();
    const [{ signal }, folder] = [this.#cancel, this.answersFolder];
    this.#working = stopped
      .then(() => removeFolder(stale))
      .then(() => this.#work(folder, signal))
      .catch((error: unknown) => ({ error: `The work stopped: ${causeOf(error)}.` }))
      .then((end) => (end && !signal.aborted ? this.#finish(end, folder) : undefined));
    return this.state;
  }

  /** The process is killed at once, and is gone when this settles. */
  stop(): Promise<void> {
    this.#cancel.abort();
    return this.#working;
  }

  #work(folder: string, signal: AbortSignal): Promise<RunResult | undefined> {
    const { input } = this;
    const { config, project, tools = project.tools } = this.settings;
    const settings = {
      config,
      lint: { ...project, tools },
      folder,
      anchorKey: this.#anchorKey,
      showsContent: input.showsContent,
    };
    return this.limiter.run(signal, () => {
      mkdirSync(folder, { mode: PRIVATE });
      return runInProcess({ input, settings }, signal, (progress) => {
        if (!signal.aborted) this.state = { ...this.state, progress };
      });
    });
  }

  async #finish(end: RunResult, folder: string): Promise<void> {
    const state = { ...this.state, progress: undefined };
    if ("error" in end) {
      this.state = { ...state, status: "failed", error: end.error.replaceAll(this.folder, "") };
      // What cannot be removed now goes with the job's folder.
      await removeFolder(folder).catch(() => undefined);
    } else this.state = { ...state, status: "done", ...end };
  }
}
