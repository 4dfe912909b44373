// Runs rules over one session. The result is plain data, which every report is made from.
import { getOrCreate } from "../../base/collections.js";
import type { JsonObject } from "../../base/json.js";
import { withBigIntsAsText } from "../../base/long-integers.js";
import type { Run } from "../../model/run/run.js";
import type { ThreadStep } from "../../model/run/thread.js";
import type { Loc } from "../../model/values.js";
import { Activity } from "../actions/activity.js";
import type { Policy } from "./policy/policy.js";
import type { Gap, RuleContext, RunnableRule, Tier } from "./rule.js";

export interface Finding {
  readonly rule: string;
  readonly findingType: string;
  readonly tier: Tier;
  readonly summary: string;
  readonly summaryZh: string;
  readonly evidence: JsonObject & { readonly step_indices: readonly number[] };
  readonly possibleFalsePositive: boolean;
  /** It is a fact to count, and fails no gate. */
  readonly informational?: boolean;
  /** The step that it points at, that step's place in the input, and the id of its message in the model. */
  readonly step: number;
  readonly loc: Loc;
  readonly message: string;
  /** The ids of the calls and results that show it. */
  readonly parts: readonly string[];
}

export interface Suppression {
  readonly rule: string;
  readonly findingType: string;
  readonly gap: Gap;
  readonly reason: string;
  readonly reasonZh: string;
  readonly evidence: JsonObject;
}

export interface Coverage {
  readonly rule: string;
  readonly unit: string;
  readonly unitZh: string;
  evaluatable: number;
  total: number;
}

export interface LintResult {
  readonly findings: Finding[];
  readonly suppressions: Suppression[];
  readonly coverage: Coverage[];
}

const indicesOf = (steps: readonly ThreadStep[]): number[] => steps.map(({ index }) => index);

function runRule(rule: RunnableRule, activity: Activity, policy: Policy, result: LintResult): void {
  const { id, findingType } = rule;
  const coverage = new Map<string, Coverage>();
  const wholeThreadGaps = new Map<string, { suppression: Suppression; threads: number }>();
  const context: RuleContext = {
    report({ tier, summary, steps, at = steps.at(-1), evidence, possibleFalsePositive = false }) {
      // What a fork copied is reported in its origin.
      if (!at || at.message.inherited) return;
      const parts = steps.flatMap((step) => (step.kind === "message" ? [] : step.part.id));
      const place = { step: at.index, loc: at.loc, message: at.message.id, parts };
      result.findings.push({
        rule: id,
        findingType,
        tier,
        summary: summary.en,
        summaryZh: summary.zh,
        evidence: { step_indices: indicesOf(steps), ...withBigIntsAsText(evidence) },
        possibleFalsePositive,
        ...(rule.informational && { informational: true }),
        ...place,
      });
    },
    suppress(gap, reason, { steps, evidence } = {}) {
      const suppression = {
        rule: id,
        findingType,
        gap,
        reason: reason.en,
        reasonZh: reason.zh,
        evidence: { ...(steps && { step_indices: indicesOf(steps) }), ...withBigIntsAsText(evidence) },
      };
      if (steps) result.suppressions.push(suppression);
      else getOrCreate(wholeThreadGaps, reason.en, () => ({ suppression, threads: 0 })).threads++;
    },
    cover({ en: unit, zh: unitZh }, evaluatable, total) {
      const sofar = getOrCreate(coverage, unit, () => ({ rule: id, unit, unitZh, evaluatable: 0, total: 0 }));
      sofar.evaluatable += evaluatable;
      sofar.total += total;
    },
  };
  const { threads } = activity.run;
  if ("check" in rule) for (const thread of threads) rule.check(thread, context);
  else if ("checkSession" in rule) rule.checkSession(activity, context);
  else if (policy[rule.policyKey] !== undefined) rule.checkPolicy(policy, activity, context);
  const checked = "check" in rule ? threads.length : 1;
  for (const { suppression, threads: count } of wholeThreadGaps.values()) {
    // A subagent that gave a rule nothing to check is no gap in a session that did.
    if (suppression.gap !== "not_applicable" || count >= checked) result.suppressions.push(suppression);
  }
  result.coverage.push(...coverage.values());
}

export function lint(run: Run, rules: readonly RunnableRule[], policy: Policy = {}): LintResult {
  const activity = new Activity(run);
  const result: LintResult = { findings: [], suppressions: [], coverage: [] };
  for (const rule of rules) runRule(rule, activity, policy, result);
  return result;
}
