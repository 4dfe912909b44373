// The chain over a batch of PATHs, in this thread.

import { setImmediate } from "node:timers/promises";
import type { ContainerOptions } from "../input/expansion.js";
import { findInputs } from "../input/paths.js";
import { Scratch } from "../input/scratch.js";
import { Detector, type Refusal } from "../inspect/detector.js";
import { makePlan, type Plan, type Skip } from "../inspect/plan.js";
import { readTask } from "../inspect/read-task.js";
import type { Reading } from "../inspect/reading.js";
import type { Candidate } from "../match/engine.js";
import { SOURCES } from "../sources/table.js";

export interface Progress {
  readonly phase: "recognising" | "reading";
  readonly done: number;
  readonly total: number;
}

export interface InputOptions extends ContainerOptions {
  /** Reads every file as this source, instead of detecting it. */
  readonly source?: string;
  /** Told of each file or session that is left out. */
  readonly onSkip?: (skip: Skip) => void;
  readonly onProgress?: (progress: Progress) => void;
}

/** One file or folder, or several. `-` is standard input. */
export type Paths = string | readonly string[];

async function planBatch(paths: Paths, detector: Detector, scratch: Scratch, options: InputOptions): Promise<Plan> {
  const { maxExpandedBytes, zipEncoding } = options;
  const found = await findInputs([paths].flat(), scratch, { maxExpandedBytes, zipEncoding });
  const plan = makePlan(found, detector, (done) =>
    options.onProgress?.({ phase: "recognising", done, total: found.length }),
  );
  for (const skip of plan.skips) options.onSkip?.(skip);
  return plan;
}

export async function* readAll(
  paths: Paths,
  options: InputOptions & { fingerprint?: boolean } = {},
): AsyncGenerator<Reading, void> {
  const scratch = new Scratch();
  try {
    const detector = new Detector(SOURCES, options.source);
    const { tasks } = await planBatch(paths, detector, scratch, options);
    const settings = { detector, fingerprint: options.fingerprint ?? false, alone: tasks.length === 1 };
    for (const [index, task] of tasks.entries()) {
      for (const outcome of readTask(task, settings)) {
        if ("inspection" in outcome) yield outcome;
        else options.onSkip?.(outcome);
      }
      options.onProgress?.({ phase: "reading", done: index + 1, total: tasks.length });
      // Reading is synchronous, and Ctrl-C is heard only between turns of the event loop.
      await setImmediate();
    }
  } finally {
    scratch.remove();
  }
}

/** What `match --json` prints. `source` and `face` are null where the input is refused. */
export interface Match {
  readonly input: string;
  readonly source: string | null;
  readonly face: string | null;
  readonly forced: boolean;
  readonly candidates: readonly Candidate[];
  readonly refusal?: Refusal;
}

export async function* matchAll(paths: Paths, options: InputOptions = {}): AsyncGenerator<Match, void> {
  const scratch = new Scratch();
  try {
    const plan = await planBatch(paths, new Detector(SOURCES, options.source), scratch, options);
    const forced = options.source !== undefined;
    for (const task of plan.tasks) {
      if ("refused" in task) {
        const { input, candidates, refusal } = task.refused;
        yield { input, source: null, face: null, forced, candidates, refusal };
        continue;
      }
      for (const { file, chosen } of task.unit) {
        const candidates = plan.candidates.get(file.key) ?? [];
        yield { input: file.display, source: chosen.source, face: chosen.face, forced, candidates };
      }
    }
  } finally {
    scratch.remove();
  }
}
