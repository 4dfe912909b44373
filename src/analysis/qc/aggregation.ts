// Judges each session, then the batch, and adds to each session's result what the batch checks found of it.
import { extended } from "../../base/collections.js";
import { reasonOf, type Skip } from "../../input/skips.js";
import type { Delivered } from "../../inspect/copies/delivered.js";
import type { Reading } from "../../inspect/reading.js";
import type { Accumulator, Aggregation } from "../aggregation.js";
import type { Mark } from "./batch/check.js";
import { copiesAmong, type DeliveredRun } from "./batch/copies.js";
import { type Work, workOf } from "./batch/work.js";
import type { Check } from "./check.js";
import { BATCH_CHECKS, CHECKS } from "./checks/table.js";
import { type CheckSettings, type QcConfig, settingsOf } from "./config.js";
import { ResultCounts } from "./counts.js";
import { judgeSession, toResult } from "./judge.js";
import type { BatchSummary, Place, SessionResult } from "./result.js";

interface GateSettings {
  readonly config: QcConfig;
  /** The checks of one session. By default they are the built-in ones. */
  readonly checks?: readonly Check[];
}

export interface JudgedSession extends Delivered {
  /** By the session's own checks. The batch may still fail it. */
  readonly result: SessionResult;
  /** What the batch checks that are turned on need of it. */
  readonly facts: Work;
}

/** A job's output for one session, with its final result. */
export type Settled<Session extends JudgedSession> = Omit<Session, "facts">;

/** An array, or a list that keeps its items on disk. */
interface List<Item> {
  readonly length: number;
  push(item: Item): unknown;
  at(index: number): Item | undefined;
}

function withMark(result: SessionResult, id: string, settings: CheckSettings, mark: Mark): SessionResult {
  const { finding, metrics, onlyWarns, ...links } = mark;
  const severity = onlyWarns ? "warning" : settings.severity;
  const check = toResult(id, { enabled: true, severity }, () => ({ metrics, findings: [finding] }));
  return { ...result, ...links, passed: result.passed && check.status !== "fail", checks: [...result.checks, check] };
}

export class BatchTally<Session extends JudgedSession> implements Accumulator<Session, BatchSummary> {
  readonly #batchChecks;
  readonly #runs: DeliveredRun[] = [];
  readonly #held: List<Settled<Session>>;

  constructor({ config }: GateSettings, held: List<Settled<Session>> = []) {
    this.#held = held;
    this.#batchChecks = BATCH_CHECKS.map((check) => {
      const settings = settingsOf(check, config);
      return { id: check.id, settings, accumulator: check.start(settings) };
    });
  }

  add(judged: Session): void {
    const { facts, ...session } = judged;
    const { copyOf, agentsName } = judged;
    const { steps, inherited, identity } = facts;
    const { input, session: id, loc, passed } = judged.result;
    const [index, place] = [this.#held.length, { input, session: id, loc }];
    this.#runs.push({ index, place, passed, copyOf, agentsName, steps, inherited, identity });
    const member = extended(facts, { index, place, passed });
    for (const { settings, accumulator } of this.#batchChecks) if (settings.enabled) accumulator.add(member);
    this.#held.push(session);
  }

  /** Yields each session with its final result, in the batch's order, and returns the summary. */
  *settle(skips: readonly Skip[] = [], onSkip?: (skip: Skip) => void): Generator<Settled<Session>, BatchSummary> {
    const placeOf = (index: number): Place => (this.#runs[index] as DeliveredRun).place;
    const copies = copiesAmong(this.#runs);
    const leftOut = new Set<number>();
    for (const { index, place } of this.#runs) {
      const copy = copies.get(index);
      if (!copy?.isAgentsOwn) continue;
      copies.delete(index);
      leftOut.add(index);
      onSkip?.({ input: place.input, reason: reasonOf("keptTwice", copy.original.input) });
    }
    const judged = this.#batchChecks.map(({ accumulator, ...check }) => ({
      ...check,
      ...accumulator.judge({ skips, copies, leftOut, placeOf }),
    }));
    const counts = new ResultCounts();
    for (let index = 0; index < this.#held.length; index++) {
      if (leftOut.has(index)) continue;
      const session = this.#held.at(index) as Settled<Session>;
      let result: SessionResult = session.result;
      for (const { id, settings, markOf } of judged) {
        const mark = settings.enabled && markOf?.(index);
        if (mark) result = withMark(result, id, settings, mark);
      }
      counts.add(result);
      yield { ...session, result };
    }
    return {
      ...counts.totals(),
      checks: judged.flatMap(({ id, settings, judgement }) => (judgement ? toResult(id, settings, () => judgement) : [])),
      clusters: judged.flatMap(({ clusters = [] }) => clusters),
    };
  }

  report(skips?: readonly Skip[]): BatchSummary {
    const sessions = this.settle(skips);
    for (let next = sessions.next(); ; next = sessions.next()) if (next.done) return next.value;
  }
}

export function batchFactsOf(reading: Reading, config: QcConfig): JudgedSession["facts"] {
  const facts = reading.model ? workOf(reading.model) : {};
  for (const check of BATCH_CHECKS) if (settingsOf(check, config).enabled) Object.assign(facts, check.factsOf(reading));
  return facts;
}

export const QUALITY_GATE: Aggregation<GateSettings, JudgedSession, BatchSummary> = {
  factsOf: (reading, { config, checks = CHECKS }) => ({
    result: judgeSession(reading, checks, config),
    facts: batchFactsOf(reading, config),
  }),
  start: (settings) => new BatchTally(settings),
};

/** Finding nothing is never a pass, and nor is a batch that fails a check of its own. */
export function allPassed({ total, passed, checks }: BatchSummary): boolean {
  return total > 0 && passed === total && checks.every(({ status }) => status !== "fail");
}
