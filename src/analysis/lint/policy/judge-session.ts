// What the rules that give one verdict on a whole session do alike.

import type { Wording } from "../../../base/languages.js";
import { placed } from "../../../base/words.js";
import type { Run } from "../../../model/run/run.js";
import type { ThreadStep } from "../../../model/run/thread.js";
import type { Activity } from "../../actions/activity.js";
import type { Observation, PolicyRule } from "../rule.js";
import { UNITS } from "../units.js";
import type { Policy, PolicyKey } from "./policy.js";

/** A breach, or why the log cannot show whether there is one, or nothing if all is in order. */
export type Verdict = Omit<Observation, "tier"> | Wording | undefined;

const NOT_OWN: Wording = {
  en: "the breach lies in no step of this session's own",
  zh: "违规之处不在本会话自己的步骤中",
};

export function concluding(
  key: PolicyKey,
  judge: (policy: Policy, activity: Activity) => Verdict,
): PolicyRule["checkPolicy"] {
  return (policy, activity, context) => {
    const verdict = judge(policy, activity);
    const breach = verdict && "steps" in verdict ? verdict : undefined;
    const place = breach?.steps.at(-1);
    // The linter would drop a finding that has no place in the session's own work.
    const isPlaced = place !== undefined && !place.message.inherited;
    if (breach && isPlaced)
      context.report({ ...breach, tier: "hard_defect", evidence: { ...breach.evidence, policy_key: key } });
    else if (verdict) context.suppress("not_recorded", placed(key, "steps" in verdict ? NOT_OWN : verdict));
    context.cover(UNITS.sessions, verdict === undefined || isPlaced ? 1 : 0, 1);
  };
}

/** Where the main thread stops. */
export const lastStepOf = ({ liveThreads: [main] }: Run): ThreadStep[] => main.steps.slice(-1);
