import type { Aggregation } from "../../aggregation.js";
import type { CheckInfo, Judgement, Values } from "../check.js";
import type { Cluster } from "../result.js";

/** A session, as a finding of the batch names it. */
export type Place = Cluster["members"][number];

type BatchJudgement = Judgement & { readonly clusters?: readonly Cluster[] };

/** Its facts hold no secret. All checks' facts share one object, so each uses keys of its own. */
export interface BatchCheck<Facts extends object = object, Declared = CheckInfo["options"]>
  extends CheckInfo<Declared>,
    Aggregation<Values<Declared>, Facts, BatchJudgement, Facts & { readonly place: Place }> {}

/** As `defineCheck`. It also gives `add` the type of the check's own facts. */
export function defineBatchCheck<Facts extends object, const Declared>(check: BatchCheck<Facts, Declared>): BatchCheck {
  return check as unknown as BatchCheck;
}
