import { Scratch } from "../input/scratch.js";
import { Detector, type Refusal } from "../inspect/detector.js";
import type { Candidate } from "../match/engine.js";
import { SOURCES } from "../sources/table.js";
import { findBatch, type InputOptions, type Paths } from "./options.js";
import { planBatch } from "./plan-batch.js";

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
    const detector = new Detector(SOURCES, options.source);
    const plan = await planBatch(await findBatch(paths, scratch, options), detector, options);
    const forced = options.source !== undefined;
    for (const task of plan.tasks) {
      if ("refused" in task) {
        const { input, candidates, refusal } = task.refused;
        yield { input, source: null, face: null, forced, candidates, refusal };
        continue;
      }
      for (const { file, chosen } of task.unit) {
        const candidates = detector.candidatesFor(file);
        yield { input: file.display, source: chosen.source, face: chosen.face, forced, candidates };
      }
    }
  } finally {
    scratch.remove();
  }
}
