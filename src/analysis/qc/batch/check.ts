import type { Aggregation } from "../../aggregation.js";
import type { CheckInfo, Judgement } from "../check.js";
import type { CheckSettings } from "../config.js";
import type { Cluster } from "../result.js";

/** A session, as a finding of the batch names it. */
export type Place = Cluster["members"][number];

type BatchJudgement = Judgement & { readonly clusters?: readonly Cluster[] };

/** Its facts hold no secret. All checks' facts share one object, so each uses keys of its own. */
export interface BatchCheck<Facts extends object = object>
  extends CheckInfo,
    Aggregation<CheckSettings, Facts, BatchJudgement, Facts & { readonly place: Place }> {}
