// Starts the child process of a run or an export, and receives its messages.
import { fork } from "node:child_process";
import { wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import type { Progress } from "../engine/options.js";
import type { JobState, RunTotals } from "./api.js";
import type { RunInput } from "./run-setup.js";
import type { ServeSettings } from "./session-job.js";

export interface RunOrder extends ServeSettings {
  readonly input: RunInput & { readonly name: string };
}

export interface RunResult extends RunTotals, Pick<JobState, "skips" | "warnings" | "warningsZh"> {
  /** Whether each session passed, by its key. */
  readonly passes: ReadonlyMap<string, boolean>;
}

export type End<Result> = Result | { readonly error: Wording };
export type ChildMessage<Result = never> = { readonly progress: Progress } | { readonly end: End<Result> };

const KILLED: Wording = {
  en: "The work stopped, perhaps for lack of memory. Try fewer files at once.",
  zh: "处理中断，可能是内存不足。请减少一次处理的文件数。",
};

/** It settles only when the process is gone, so that its files can be deleted. */
export function runInProcess<Result>(
  entry: "server-run.js" | "server-export.js",
  order: { readonly input: RunInput },
  signal: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<End<Result>> {
  return new Promise((resolve) => {
    const child = fork(new URL(entry, import.meta.url), {
      cwd: order.input.cwd,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      signal,
      killSignal: "SIGKILL",
    });
    let end: End<Result> | undefined;
    child.on("message", (report: ChildMessage<Result>) => {
      if ("end" in report) end = report.end;
      else onProgress?.(report.progress);
    });
    child.on("error", (error) => {
      const { en, zh } = wordedCause(error);
      end ??= { error: { en: `The work could not start: ${en}.`, zh: `无法开始处理：${zh}。` } };
    });
    child.on("close", () => resolve(end ?? { error: KILLED }));
    child.send(order);
  });
}
