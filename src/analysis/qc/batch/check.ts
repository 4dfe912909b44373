import type { Skip } from "../../../input/skips.js";
import type { Reading } from "../../../inspect/reading.js";
import type { CheckInfo, Finding, Judgement, Metrics, Values } from "../check.js";
import type { Cluster, Place, SessionResult } from "../result.js";
import type { Copy } from "./copies.js";

/** What every batch check is told of a session, beside its own facts. */
export interface Member {
  /** Its place in the batch, from 0. */
  readonly index: number;
  readonly place: Place;
  /** By its own checks. */
  readonly passed: boolean;
}

/** What a batch check found of one session. Its message may name files, and quotes none of their text. */
export interface Mark extends Pick<SessionResult, "cluster" | "copyOf"> {
  readonly finding: Finding;
  readonly metrics: Metrics;
  /** It does not fail the session, even where the check is fatal. */
  readonly onlyWarns?: boolean;
}

/** What is known once the batch has been read. */
export interface WholeBatch {
  readonly skips: readonly Skip[];
  readonly copies: ReadonlyMap<number, Copy>;
  /** The sessions that their agent keeps a second time. They get no result. */
  readonly leftOut: ReadonlySet<number>;
  placeOf(index: number): Place;
}

export interface BatchJudgement {
  /** Of the batch as a whole. A check that judges only single sessions has none. */
  readonly judgement?: Judgement;
  readonly clusters?: readonly Cluster[];
  markOf?(index: number): Mark | undefined;
}

/** Its facts hold no secret. All checks' facts share one object, so each uses keys of its own. */
export interface BatchCheck<Facts extends object = object, Declared = CheckInfo["options"]>
  extends CheckInfo<Declared> {
  factsOf(reading: Reading): Facts;
  start(options: Values<Declared> & Pick<CheckInfo, "severity">): {
    add(session: Facts & Member): void;
    judge(batch: WholeBatch): BatchJudgement;
  };
}

/** As `defineCheck`. It also gives `add` the type of the check's own facts. */
export function defineBatchCheck<Facts extends object, const Declared>(check: BatchCheck<Facts, Declared>): BatchCheck {
  return check as unknown as BatchCheck;
}
