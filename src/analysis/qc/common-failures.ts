import { unlessEmpty } from "../../base/collections.js";
import { Counter, type Ranking } from "../../base/counter.js";
import { type CheckResult, type CommonFailure, withStatus } from "./result.js";

/** In a smaller batch, "most" says nothing. */
const SMALLEST_BATCH = 3;

/** How many sessions fail each check, and how many fail no other. */
export class FailureCounter {
  readonly #all = new Counter();
  readonly #alone = new Counter();

  /** Takes the checks of one session. */
  add(checks: readonly CheckResult[]): void {
    const failed = withStatus(checks, "fail");
    for (const { id } of failed) {
      this.#all.add(id);
      if (failed.length === 1) this.#alone.add(id);
    }
  }

  ranking(): Ranking {
    return this.#all.ranking();
  }

  /** The checks that fail more than half of `total` sessions. */
  common(total: number): readonly CommonFailure[] | undefined {
    const alone = this.#alone.byName();
    const most = total < SMALLEST_BATCH ? [] : this.ranking().filter(({ count }) => 2 * count > total);
    return unlessEmpty(most.map(({ name, count }) => ({ id: name, count, alone: alone[name] ?? 0 })));
  }
}
