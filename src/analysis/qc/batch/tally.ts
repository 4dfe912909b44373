// Sums up a batch. Merged shards come here as the stream of sessions that a single run has.
import { getOrCreate } from "../../../base/collections.js";
import { Counter } from "../../../base/counter.js";
import { batchIntegrity, type Delivery, judgeIntegrity } from "../checks/batch-integrity.js";
import {
  clustersOf,
  duplicateInstructions,
  type Instruction,
  judgeRepeats,
  type Opening,
} from "../checks/duplicate-instructions.js";
import { type QcConfig, settingsOf } from "../config.js";
import { toResult } from "../judge.js";
import type { BatchSummary, SessionResult } from "../result.js";
import type { BatchFacts } from "./facts.js";

const LISTED_CLUSTERS = 100;

interface Entry extends Delivery {
  readonly instruction?: Instruction;
}

export class BatchTally {
  readonly #entries: Entry[] = [];
  readonly #instructions = new Map<string, Instruction>();
  readonly #sources = new Counter();
  readonly #models = new Counter();
  readonly #failures = new Counter();
  readonly #warnings = new Counter();
  #passed = 0;

  /** Add the sessions in the batch's order. */
  add(result: SessionResult, { instruction, identity, unreadable }: BatchFacts): void {
    const { input, session, loc, source, models, passed, checks } = result;
    if (passed) this.#passed++;
    if (source !== null) this.#sources.add(source);
    for (const model of models) this.#models.add(model);
    for (const { id, status } of checks) {
      if (status === "fail") this.#failures.add(id);
      else if (status === "warn") this.#warnings.add(id);
    }
    this.#entries.push({
      place: { input, session, loc },
      identity,
      unreadable,
      instruction: instruction && this.#shared(instruction),
    });
  }

  /** The quote is copied, since a slice of a text keeps the whole text in memory. */
  #shared({ digest, signature, quote }: Instruction): Instruction {
    return getOrCreate(this.#instructions, digest, () => ({ digest, signature, quote: structuredClone(quote) }));
  }

  summary(config: QcConfig): BatchSummary {
    const entries = this.#entries;
    const repeats = settingsOf(duplicateInstructions, config);
    const openings = entries.filter((entry): entry is Entry & Opening => entry.instruction !== undefined);
    const clusters = repeats.enabled ? clustersOf(openings) : [];
    return {
      total: entries.length,
      passed: this.#passed,
      passRate: entries.length > 0 ? this.#passed / entries.length : null,
      sources: this.#sources.ranking(),
      models: this.#models.ranking(),
      topFailures: this.#failures.ranking(),
      topWarnings: this.#warnings.ranking(),
      checks: [
        toResult(duplicateInstructions.id, repeats, () =>
          judgeRepeats(clusters, openings.length, repeats.maxRate as number),
        ),
        toResult(batchIntegrity.id, settingsOf(batchIntegrity, config), () => judgeIntegrity(entries)),
      ],
      clusters: clusters.slice(0, LISTED_CLUSTERS),
    };
  }
}
