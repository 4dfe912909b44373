// Judges each session, and sums up the batch.
import { extended } from "../../base/collections.js";
import { Counter } from "../../base/counter.js";
import type { Skip } from "../../input/skips.js";
import type { Accumulator, Aggregation } from "../aggregation.js";
import type { Check } from "./check.js";
import { BATCH_CHECKS, CHECKS } from "./checks/table.js";
import { FailureCounter } from "./common-failures.js";
import { type QcConfig, settingsOf } from "./config.js";
import { judgeSession, toResult } from "./judge.js";
import { type BatchSummary, type SessionResult, uncheckedIn } from "./result.js";

const LISTED_CLUSTERS = 100;

interface GateSettings {
  readonly config: QcConfig;
  /** The checks of one session. By default they are the built-in ones. */
  readonly checks?: readonly Check[];
}

export interface JudgedSession {
  readonly result: SessionResult;
  /** What the batch checks that are turned on need of it. */
  readonly facts: object;
}

class BatchTally implements Accumulator<JudgedSession, BatchSummary> {
  readonly #batchChecks;
  readonly #sources = new Counter();
  readonly #models = new Counter();
  readonly #failures = new FailureCounter();
  readonly #warnings = new Counter();
  readonly #unchecked = new Counter();
  #total = 0;
  #passed = 0;
  #passedUnchecked = 0;

  constructor(config: QcConfig) {
    this.#batchChecks = BATCH_CHECKS.map((check) => {
      const settings = settingsOf(check, config);
      return { id: check.id, settings, accumulator: check.start(settings) };
    });
  }

  add({ result: { input, session, loc, source, models, passed, checks }, facts }: JudgedSession): void {
    this.#total++;
    if (passed) this.#passed++;
    if (source !== null) this.#sources.add(source);
    for (const model of models) this.#models.add(model);
    this.#failures.add(checks);
    for (const { id, status } of checks) if (status === "warn") this.#warnings.add(id);
    const unchecked = passed ? uncheckedIn({ checks }) : [];
    if (unchecked.length > 0) this.#passedUnchecked++;
    for (const { id } of unchecked) this.#unchecked.add(id);
    const placed = extended(facts, { place: { input, session, loc } });
    for (const { settings, accumulator } of this.#batchChecks) if (settings.enabled) accumulator.add(placed);
  }

  report(skips?: readonly Skip[]): BatchSummary {
    const judged = this.#batchChecks.map(({ accumulator, ...check }) => ({
      ...check,
      judgement: accumulator.report(skips),
    }));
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
      checks: judged.map(({ id, settings, judgement }) => toResult(id, settings, () => judgement)),
      clusters: judged.flatMap(({ judgement }) => judgement.clusters ?? []).slice(0, LISTED_CLUSTERS),
    };
  }
}

export const QUALITY_GATE: Aggregation<GateSettings, JudgedSession, BatchSummary> = {
  factsOf(reading, { config, checks = CHECKS }) {
    const facts = {};
    for (const check of BATCH_CHECKS) {
      const settings = settingsOf(check, config);
      if (settings.enabled) Object.assign(facts, check.factsOf(reading, settings));
    }
    return { result: judgeSession(reading, checks, config), facts };
  },
  start: ({ config }) => new BatchTally(config),
};

/** Finding nothing is never a pass. */
export function allPassed({ total, passed }: BatchSummary): boolean {
  return total > 0 && passed === total;
}
