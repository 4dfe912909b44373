// Starts the child process of a run, and hears what it reports.
import { fork } from "node:child_process";
import { causeOf } from "../base/errors.js";
import type { Progress } from "../engine/options.js";
import type { Skip } from "../inspect/plan.js";
import type { ServeSettings } from "./session-job.js";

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
