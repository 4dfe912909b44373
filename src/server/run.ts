// Starts the child process of a run, and receives its messages.
import { fork } from "node:child_process";
import { causeOf } from "../base/errors.js";
import type { Language } from "../base/languages.js";
import type { Progress } from "../engine/options.js";
import type { JobState } from "./api.js";
import type { ServeSettings } from "./session-job.js";

export interface RunInput {
  readonly path: string;
  /** An upload is read from inside its folder, so that no result can name that folder. */
  readonly cwd?: string;
  /** Side files and links lead nowhere outside these folders. */
  readonly within: readonly string[];
  /** These two say how the names in its archives are read. */
  readonly language?: Language;
  readonly zipEncoding?: string;
}

export interface RunRequest {
  readonly input: RunInput;
  readonly settings: ServeSettings;
}

export type RunResult = Pick<JobState, "sessions" | "skips" | "warnings"> | { readonly error: string };
export type RunMessage = { readonly progress: Progress } | { readonly end: RunResult };

/** It settles only when the process is gone, so that its files can be deleted. */
export function runInProcess(
  request: RunRequest,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<RunResult> {
  return new Promise((resolve) => {
    const child = fork(new URL("./server-run.js", import.meta.url), {
      cwd: request.input.cwd,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      signal,
      killSignal: "SIGKILL",
    });
    let end: RunResult | undefined;
    child.on("message", (report: RunMessage) => {
      if ("end" in report) end = report.end;
      else onProgress(report.progress);
    });
    child.on("error", (error) => {
      end ??= { error: `The work could not start: ${causeOf(error)}.` };
    });
    child.on("close", () =>
      resolve(end ?? { error: "The work stopped, perhaps for lack of memory. Try fewer files at once." }),
    );
    child.send(request);
  });
}
