// Judges each session, then the batch, and adds to each session's result what the batch checks found of it.
import { reasonOf, type Skip } from "../../input/skips.js";
import type { Delivered } from "../../inspect/copies/delivered.js";
import type { Accumulator, Aggregation } from "../aggregation.js";
import type { BatchJudgement, Mark, WholeBatch } from "./batch/check.js";
import { copiesAmong } from "./batch/copies.js";
import { type BatchFacts, batchFactsOf } from "./batch/facts.js";
import { Instructions, type List } from "./batch/instructions.js";
import type { Member } from "./batch/member.js";
import type { Check, Judgement } from "./check.js";
import { BATCH_CHECKS, CHECKS } from "./checks/table.js";
import { type CheckSettings, type QcConfig, settingsOf } from "./config.js";
import { ResultCounts } from "./counts.js";
import { judgeSession, toResult } from "./judge.js";
import type { BatchSummary, SessionResult } from "./result.js";
import type { Deliveries } from "./seen/deliveries.js";

interface GateSettings {
  readonly config: QcConfig;
  /** The checks of one session. By default they are the built-in ones. */
  readonly checks?: readonly Check[];
}

export interface JudgedSession extends Delivered {
  /** By the session's own checks. The batch may still fail it. */
  readonly result: SessionResult;
  readonly facts: BatchFacts;
}

/** A job's output for one session, with its final result. */
export type Settled<Session extends JudgedSession> = Omit<Session, "facts">;

interface Settling {
  readonly skips?: readonly Skip[];
  readonly onSkip?: (skip: Skip) => void;
  /** What was accepted before. This batch is added to it. */
  readonly deliveries?: Deliveries;
}

function withMark(result: SessionResult, id: string, settings: CheckSettings, mark: Mark): SessionResult {
  const { finding, metrics, onlyWarns, ...links } = mark;
  const severity = onlyWarns ? "warning" : settings.severity;
  const check = toResult(id, { enabled: true, severity }, () => ({ metrics, findings: [finding] }));
  return { ...result, ...links, passed: result.passed && check.status !== "fail", checks: [...result.checks, check] };
}

export class BatchTally<Session extends JudgedSession> implements Accumulator<Session, BatchSummary> {
  readonly #config: QcConfig;
  readonly #members: Member[] = [];
  readonly #held: List<Settled<Session>>;
  readonly #instructions: Instructions;

  /** `newList` makes the lists that hold what is large. */
  constructor({ config }: GateSettings, newList = <Item>(): List<Item> => []) {
    this.#config = config;
    this.#held = newList();
    this.#instructions = new Instructions(newList());
  }

  add(judged: Session): void {
    const { facts, ...rest } = judged;
    const { result, copyOf, agentsName } = judged;
    const { input, session, loc, passed } = result;
    const { steps, inherited, identity, unreadable } = facts;
    const instruction = facts.instruction && this.#instructions.add(facts.instruction);
    const [index, place] = [this.#held.length, { input, session, loc }];
    this.#members.push({
      index,
      place,
      passed,
      copyOf,
      agentsName,
      steps,
      inherited,
      identity,
      instruction,
      unreadable,
    });
    this.#held.push(rest);
  }

  /** Yields each session with its final result, in the batch's order, and returns the summary. */
  *settle(settling: Settling): Generator<Settled<Session>, BatchSummary> {
    const batch = this.#whole(settling);
    const judged = BATCH_CHECKS.map((check) => {
      const settings = settingsOf(check, this.#config);
      const found: Partial<BatchJudgement> = settings.enabled ? check.judge(batch, settings) : {};
      return { ...check, settings, ...found };
    });
    const counts = new ResultCounts();
    const accepted = new Set<Member>();
    for (const member of batch.members) {
      const session = this.#held.at(member.index) as Settled<Session>;
      let result: SessionResult = session.result;
      for (const { id, settings, markOf } of judged) {
        const mark = markOf?.(member);
        if (mark) result = withMark(result, id, settings, mark);
      }
      counts.add(result);
      if (result.passed) accepted.add(member);
      yield { ...session, result };
    }
    settling.deliveries?.record(batch, accepted);
    return {
      ...counts.totals(),
      checks: judged
        .filter(({ onlyMarks }) => !onlyMarks)
        .map(({ id, settings, judgement }) => toResult(id, settings, () => judgement as Judgement)),
      clusters: judged.flatMap(({ clusters = [] }) => clusters),
    };
  }

  report(skips?: readonly Skip[]): BatchSummary {
    const sessions = this.settle({ skips });
    for (let next = sessions.next(); ; next = sessions.next()) if (next.done) return next.value;
  }

  #whole({ skips = [], onSkip, deliveries }: Settling): WholeBatch {
    const copies = copiesAmong(this.#members);
    const members = this.#members.filter((member) => {
      const copy = copies.get(member);
      if (!copy?.isAgentsOwn) return true;
      copies.delete(member);
      onSkip?.({ input: member.place.input, reason: reasonOf("keptTwice", copy.original.input) });
      return false;
    });
    const instructions = this.#instructions;
    return { members, copies, instructions, skips, earlier: deliveries?.before(members, instructions) };
  }
}

export const QUALITY_GATE: Aggregation<GateSettings, JudgedSession, BatchSummary> = {
  factsOf: (reading, { config, checks = CHECKS }) => ({
    result: judgeSession(reading, checks, config),
    facts: batchFactsOf(reading),
  }),
  start: (settings) => new BatchTally(settings),
};

/** Finding nothing is never a pass, and nor is a batch that fails a check of its own. */
export function allPassed({ total, passed, checks }: BatchSummary): boolean {
  return total > 0 && passed === total && checks.every(({ status }) => status !== "fail");
}
