import type { Skip } from "../../../input/skips.js";
import type { CheckInfo, Finding, Judgement, Metrics, Values } from "../check.js";
import type { Cluster, SessionResult } from "../result.js";
import type { Earlier } from "../seen/earlier.js";
import type { Copy } from "./copies.js";
import type { Instructions } from "./instructions.js";
import type { Member } from "./member.js";

export interface WholeBatch {
  /** Without those that their agent keeps a second time. */
  readonly members: readonly Member[];
  readonly copies: ReadonlyMap<Member, Copy>;
  readonly instructions: Instructions;
  readonly skips: readonly Skip[];
  /** The other deliveries in the file of `--seen`. */
  readonly earlier?: Earlier;
}

/** What a batch check found of one session. Its message may name files, and quotes none of their text. */
export interface Mark extends Pick<SessionResult, "cluster" | "copyOf"> {
  readonly finding: Finding;
  readonly metrics: Metrics;
  /** It does not fail the session, even where the check is fatal. */
  readonly onlyWarns?: boolean;
}

export interface BatchJudgement {
  /** Of the batch as a whole. */
  readonly judgement?: Judgement;
  readonly clusters?: readonly Cluster[];
  markOf(member: Member): Mark | undefined;
}

export interface BatchCheck<Declared = CheckInfo["options"]> extends CheckInfo<Declared> {
  /** It gives no judgement of the batch as a whole. */
  readonly onlyMarks?: boolean;
  judge(batch: WholeBatch, options: Values<Declared> & Pick<CheckInfo, "severity">): BatchJudgement;
}

/** As `defineCheck`. */
export function defineBatchCheck<const Declared>(check: BatchCheck<Declared>): BatchCheck {
  return check as unknown as BatchCheck;
}
