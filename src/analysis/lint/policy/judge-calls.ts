// What the rules on paths and commands do alike: each call is a breach, in doubt, or in order.

import { getOrCreate } from "../../../base/collections.js";
import { toJson } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import { placed } from "../../../base/words.js";
import { outcomeOf } from "../../../model/run/outcome.js";
import type { Call } from "../../../model/run/thread.js";
import type { Activity } from "../../actions/activity.js";
import { sourceOf } from "../../actions/calls.js";
import { hidesCommands, UNREAD_SCRIPT } from "../../actions/operation.js";
import { gapIn } from "../../log-gaps.js";
import { isShell } from "../../shell/calls.js";
import { callEvidence, hidesArguments } from "../call-arguments.js";
import type { RuleContext } from "../rule.js";
import { toolNamesOf } from "../unchecked.js";
import { UNITS } from "../units.js";
import type { PolicyKey } from "./policy.js";

export interface Breach {
  /** The entry of the policy's list. */
  readonly entry: string;
  /** The path or the command, by which ignores and baselines know the finding. */
  readonly subject: string;
  /** Such as "edited 'a.py'" and "edit 'a.py'". */
  readonly did: Wording;
  readonly tried: Wording;
}

export interface Judgement {
  readonly breaches: readonly Breach[];
  /** Why the call may break the policy in a way that the log does not prove. */
  readonly doubt?: Wording;
}

const UNRECORDED: Judgement = {
  breaches: [],
  doubt: {
    en: "a call's arguments are not recorded in a form that can be read",
    zh: "有调用的参数没有以可读取的形式记录",
  },
};

/** A finding's summary: what was done, and the policy that it breaks. */
export const against = (deed: Wording, key: PolicyKey, value: unknown): Wording => ({
  en: `${deed.en}, against the policy ${key} = ${toJson(value)}`,
  zh: `${deed.zh}，违反了策略 ${key} = ${toJson(value)}`,
});

/** It may have touched any file or run any command, and the log does not say which. */
export function isOpaque(call: Call, activity: Activity): boolean {
  const isUnread = hidesArguments(call) || (call.part.malformed === true && sourceOf(call) === undefined);
  if (!isUnread) return false;
  return isShell(call) || (["read", "search", "edit", "run"] as const).some((action) => activity.does(call, action));
}

/** An attempt counts: that it was refused or failed is no merit of the agent's. */
function report(key: PolicyKey, call: Call, { entry, subject, did, tried }: Breach, context: RuleContext): void {
  const outcome = call.result ? outcomeOf(call.result).kind : "unrecorded";
  const { en, zh } =
    outcome === "failed" || outcome === "stopped" ? { en: `tried to ${tried.en}`, zh: `试图${tried.zh}` } : did;
  context.report({
    tier: "hard_defect",
    summary: against({ en: `'${call.tool.name}' ${en}`, zh: `“${call.tool.name}”${zh}` }, key, [entry]),
    steps: call.result ? [call, call.result] : [call],
    at: call,
    evidence: { ...callEvidence(call), field: subject, policy_key: key, policy_entry: entry, outcome },
  });
}

export function judgeCalls(
  key: PolicyKey,
  activity: Activity,
  context: RuleContext,
  judge: (call: Call) => Judgement,
): void {
  const { ownCalls } = activity.run;
  const doubted = new Map<string, { readonly doubt: Wording; readonly steps: Call[] }>();
  let judged = 0;
  for (const call of ownCalls) {
    const unread = activity.operationsOf(call).some(hidesCommands) ? UNREAD_SCRIPT : undefined;
    const { breaches, doubt = unread } = isOpaque(call, activity) ? UNRECORDED : judge(call);
    const distinct = new Map(breaches.map((breach) => [breach.subject, breach]));
    for (const breach of distinct.values()) report(key, call, breach, context);
    if (doubt === undefined || breaches.length > 0) judged++;
    else getOrCreate(doubted, doubt.en, () => ({ doubt, steps: [] })).steps.push(call);
  }
  const gap = gapIn(activity.run);
  if (gap) context.suppress("not_recorded", placed(key, gap));
  for (const { doubt, steps } of doubted.values())
    context.suppress("not_recorded", placed(key, doubt), { steps, evidence: { tools: toolNamesOf(steps) } });
  context.cover(UNITS.calls, judged, ownCalls.length);
}
