// A run's statistics, and what it leaves for a comparison. Both must be those of the command line.
import { STATISTICS } from "../analysis/stats/aggregation.js";
import type { Stats } from "../analysis/stats/report.js";
import { type InputOptions, recordSkips } from "../engine/options.js";
import { runJob } from "../engine/run-job.js";
import type { Skip } from "../input/skips.js";
import type { Delivered } from "../inspect/copies/delivered.js";
import { pricingOf } from "../prices/cost.js";
import { job, type SessionFigures } from "./figures-job.js";
import { inputOptionsOf, isForced, type RunSetup } from "./run-setup.js";

/** Its task ids are not anchored, so it is never served. */
export interface Measures {
  readonly entries: readonly SessionFigures["entry"][];
  readonly skipped: readonly Skip[];
}

interface Figures {
  readonly stats: Stats;
  readonly measures: Measures;
}

export class FigureTally {
  readonly #statistics;
  readonly #entries: SessionFigures["entry"][] = [];
  #skips: readonly Skip[] = [];
  #hasUncounted = false;

  constructor(readonly setup: RunSetup) {
    this.#statistics = STATISTICS.start({ pricing: pricingOf(), forced: isForced(setup.settings) });
  }

  #add({ totals, entry }: SessionFigures): void {
    this.#statistics.add(totals);
    this.#entries.push(entry);
  }

  /** Counts the sessions of a delivery on their way to the gate. `skips` are whole once they have ended. */
  async *count<Session extends Delivered & { readonly figures: SessionFigures }>(
    sessions: AsyncIterable<Session>,
    skips: readonly Skip[],
  ): AsyncGenerator<Omit<Session, "figures">, void> {
    for await (const { figures, ...session } of sessions) {
      this.#hasUncounted ||= figures.isEmpty || session.copyOf !== undefined;
      this.#add(figures);
      yield session;
    }
    this.#skips = [...skips];
  }

  /**
   * The gate judges copies and empty sessions, and `stats` skips them. Which of those still count as a benchmark's
   * trials is decided as the input is read, so a delivery that has any is read again, the way `stats` reads it.
   */
  async report(options: Pick<InputOptions, "onProgress">): Promise<Figures> {
    if (!this.#hasUncounted) return this.#figures(this.#skips);
    const { input, settings } = this.setup;
    const [again, { skipped, onSkip }] = [new FigureTally(this.setup), recordSkips({})];
    const reading = { ...inputOptionsOf(this.setup), ...options, onSkip };
    for await (const figures of runJob(input.path, job, settings, reading)) again.#add(figures);
    return again.#figures(skipped);
  }

  #figures(skipped: readonly Skip[]): Figures {
    return { stats: this.#statistics.report(skipped), measures: { entries: this.#entries, skipped } };
  }
}
