// Sums up a batch. All that depends on order waits for `summary`, so any split over tallies gives the same report.
import { compareText, obtain } from "../../base/collections.js";
import { batchIntegrity, type Delivery, judgeIntegrity } from "../checks/batch-integrity.js";
import {
  clustersOf,
  duplicateInstructions,
  type Instruction,
  judgeRepeats,
  type Opening,
} from "../checks/duplicate-instructions.js";
import type { QcConfig } from "../config.js";
import { toResult } from "../judge.js";
import type { BatchSummary, Ranking, SessionResult } from "../result.js";
import { type BatchFacts, settingsOf } from "./facts.js";

const LISTED_CLUSTERS = 100;

interface Entry extends Delivery {
  readonly order: number;
  readonly instruction?: Instruction;
}

class Counter {
  readonly #counts = new Map<string, number>();

  add(name: string, count = 1): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + count);
  }

  merge(other: Counter): void {
    for (const [name, count] of other.#counts) this.add(name, count);
  }

  ranking(): Ranking {
    return Array.from(this.#counts, ([name, count]) => ({ name, count })).sort(
      (a, b) => b.count - a.count || compareText(a.name, b.name),
    );
  }
}

export class BatchTally {
  readonly #entries: Entry[] = [];
  readonly #instructions = new Map<string, Instruction>();
  readonly #sources = new Counter();
  readonly #models = new Counter();
  readonly #failures = new Counter();
  readonly #warnings = new Counter();
  #passed = 0;

  /** `order` is the session's place in the whole batch. No two sessions have the same. */
  add(result: SessionResult, { instruction, identity, unreadable }: BatchFacts, order: number): void {
    const { input, session, loc, source, models, passed, checks } = result;
    if (passed) this.#passed++;
    if (source !== null) this.#sources.add(source);
    for (const model of models) this.#models.add(model);
    for (const { id, status } of checks) {
      if (status === "fail") this.#failures.add(id);
      else if (status === "warn") this.#warnings.add(id);
    }
    this.#entries.push({
      order,
      place: { input, session, loc },
      identity,
      unreadable,
      instruction: instruction && this.#shared(instruction),
    });
  }

  /** The quote is copied, since a slice of a text keeps the whole text in memory. */
  #shared({ digest, signature, quote }: Instruction): Instruction {
    return obtain(this.#instructions, digest, () => ({ digest, signature, quote: structuredClone(quote) }));
  }

  merge(other: BatchTally): void {
    for (const entry of other.#entries.slice()) this.#entries.push(entry);
    this.#passed += other.#passed;
    this.#sources.merge(other.#sources);
    this.#models.merge(other.#models);
    this.#failures.merge(other.#failures);
    this.#warnings.merge(other.#warnings);
  }

  summary(config: QcConfig): BatchSummary {
    const entries = this.#entries.sort((a, b) => a.order - b.order);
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
