// Starts the child process of a run, when it is that run's turn.
import { fork } from "node:child_process";
import { causeOf } from "../base/errors.js";
import type { ServeSettings } from "../batch/jobs/serve.js";
import type { Progress } from "../batch/options.js";
import type { Skip } from "../inspect/plan.js";

/** A large run takes a thread for each core by itself. The second place keeps a small one from waiting for it. */
const RUNS_AT_ONCE = 2;

export interface RunInput {
  readonly path: string;
  /** An upload is read from inside its folder, so that no result can name that folder. */
  readonly cwd?: string;
  /** Side files and links lead nowhere outside these folders. */
  readonly within: readonly string[];
}

export interface RunOrder {
  readonly input: RunInput;
  readonly settings: ServeSettings;
}

export type RunEnd = { readonly sessions: number; readonly skips: readonly Skip[] } | { readonly error: string };
export type RunReport = { readonly progress: Progress } | { readonly end: RunEnd };

/** Lets a bounded number of tasks run at once, in the order in which they came. */
export class Turns {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(places = RUNS_AT_ONCE) {
    this.#free = places;
  }

  /** It gives nothing if it was cancelled while it waited. */
  async take<Result>(signal: AbortSignal, task: () => Promise<Result>): Promise<Result | undefined> {
    if (signal.aborted) return undefined;
    if (this.#free > 0) this.#free--;
    else if (!(await this.#wait(signal))) return undefined;
    try {
      return await task();
    } finally {
      const [next] = this.#waiting;
      if (next && this.#waiting.delete(next)) next();
      else this.#free++;
    }
  }

  #wait(signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const begin = (): void => resolve(true);
      this.#waiting.add(begin);
      signal.addEventListener("abort", () => this.#waiting.delete(begin) && resolve(false));
    });
  }
}

/** It settles only when the process is gone, so that its files can be deleted. */
export function runInProcess(
  order: RunOrder,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<RunEnd> {
  return new Promise((resolve) => {
    const child = fork(new URL("./server-run.js", import.meta.url), {
      cwd: order.input.cwd,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      signal,
      killSignal: "SIGKILL",
    });
    let end: RunEnd | undefined;
    child.on("message", (report: RunReport) => {
      if ("end" in report) end = report.end;
      else onProgress(report.progress);
    });
    child.on("error", (error) => {
      end ??= { error: `The work could not start: ${causeOf(error)}.` };
    });
    child.on("close", () =>
      resolve(end ?? { error: "The work stopped, perhaps for lack of memory. Try fewer files at once." }),
    );
    child.send(order);
  });
}
