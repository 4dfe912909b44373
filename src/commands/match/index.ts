import { wordedCause } from "../../base/errors.js";
import { findBatch, type InputOptions, type Paths } from "../../engine/options.js";
import { planBatch } from "../../engine/runner.js";
import { Scratch } from "../../input/scratch.js";
import { Detector } from "../../inspect/detector.js";
import type { Member } from "../../inspect/members.js";
import { type Refusal, unreadable } from "../../inspect/refusal.js";
import type { Candidate } from "../../match/engine.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { rankedSourcesWith } from "../../sources/with-plugins.js";

/** What `match --json` prints. `source` and `face` are null where the input is refused. */
export interface Match {
  readonly input: string;
  readonly source: string | null;
  readonly face: string | null;
  readonly forced: boolean;
  readonly candidates: readonly Candidate[];
  readonly refusal?: Refusal;
}

/** Scoring every face runs signals that detection could do without, and one of a plugin may throw. */
function matchOf({ file, chosen: { source, face } }: Member, detector: Detector, forced: boolean): Match {
  const input = file.display;
  try {
    return { input, source, face, forced, candidates: detector.candidatesFor(file) };
  } catch (error) {
    return { input, source: null, face: null, forced, candidates: [], refusal: unreadable(wordedCause(error)) };
  }
}

/** Says which agent wrote each input, without reading it whole. */
export async function* matchAll(paths: Paths, options: Omit<InputOptions, "sessions"> = {}): AsyncIterable<Match> {
  const plugins = await loadPlugins(options.plugins);
  const scratch = new Scratch();
  try {
    const detector = new Detector(rankedSourcesWith(plugins.sources), options.source);
    const plan = await planBatch(await findBatch(paths, scratch, options), detector, options);
    const forced = options.source !== undefined;
    for (const task of plan.tasks) {
      if ("refused" in task) {
        const { input, candidates, refusal } = task.refused;
        yield { input, source: null, face: null, forced, candidates, refusal };
        continue;
      }
      for (const member of task.unit) yield matchOf(member, detector, forced);
    }
  } finally {
    scratch.remove();
  }
}
