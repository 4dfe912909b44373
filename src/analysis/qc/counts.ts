// Counts the final results of a batch.
import { Counter } from "../../base/counter.js";
import { FailureCounter } from "./common-failures.js";
import { type BatchSummary, type SessionResult, uncheckedIn } from "./result.js";

export class ResultCounts {
  readonly #sources = new Counter();
  readonly #models = new Counter();
  readonly #failures = new FailureCounter();
  readonly #warnings = new Counter();
  readonly #unchecked = new Counter();
  #total = 0;
  #passed = 0;
  #passedUnchecked = 0;

  add({ source, models, passed, checks }: SessionResult): void {
    this.#total++;
    if (passed) this.#passed++;
    if (source !== null) this.#sources.add(source);
    for (const model of models) this.#models.add(model);
    this.#failures.add(checks);
    for (const { id, status } of checks) if (status === "warn") this.#warnings.add(id);
    const unchecked = passed ? uncheckedIn({ checks }) : [];
    if (unchecked.length > 0) this.#passedUnchecked++;
    for (const { id } of unchecked) this.#unchecked.add(id);
  }

  totals(): Omit<BatchSummary, "checks" | "clusters"> {
    return {
      total: this.#total,
      passed: this.#passed,
      passRate: this.#total > 0 ? this.#passed / this.#total : null,
      sources: this.#sources.ranking(),
      models: this.#models.ranking(),
      topFailures: this.#failures.ranking(),
      topWarnings: this.#warnings.ranking(),
      commonFailures: this.#failures.common(this.#total),
      passedUnchecked: this.#passedUnchecked,
      topUnchecked: this.#unchecked.ranking(),
    };
  }
}
