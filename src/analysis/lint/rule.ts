import type { JsonObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import type { AnalysisRecord } from "../../model/metamodel.js";
import type { ThreadStep, ThreadView } from "../../model/run/thread.js";
import type { Activity } from "../actions/activity.js";
import type { Policy, PolicyKey } from "./policy/policy.js";

/** A proved fault, a certain fact, or a heuristic. */
export type Tier = AnalysisRecord["evidenceGrade"];

/** Nothing to check; tools.json lacks a fact; or the input lacks one. */
export type Gap = "not_applicable" | "needs_contract" | "not_recorded";

export interface Observation {
  readonly tier: Tier;
  readonly summary: Wording;
  /** The steps that show it, in order. */
  readonly steps: readonly ThreadStep[];
  /** The step to point a person at. By default it is the last. */
  readonly at?: ThreadStep;
  /** Under TraceLint's keys. `step_indices` is added from `steps`. */
  readonly evidence: JsonObject;
  readonly possibleFalsePositive?: boolean;
}

export interface RuleContext {
  report(observation: Observation): void;
  /** The rule could not judge the thread, or these steps. Give `tool` in `evidence` where it concerns one. */
  suppress(
    gap: Gap,
    reason: Wording,
    details?: { readonly steps?: readonly ThreadStep[]; readonly evidence?: JsonObject },
  ): void;
  /** How many units the rule could judge, out of how many. */
  cover(unit: Wording, evaluatable: number, total: number): void;
}

/** A native trace's steps, with the tools.json or the policy that goes with them. */
export interface Example {
  readonly steps: readonly JsonObject[];
  readonly tools?: JsonObject;
  readonly policy?: Policy;
}

/** A rule describes itself, and neither prints nor reads files. */
interface RuleDescription {
  readonly id: string;
  readonly findingType: string;
  readonly title: Wording;
  /** What it finds, why that matters and what it leaves alone, for the docs and the reports. */
  readonly explanation: Wording;
  readonly tiers: readonly Tier[];
  /** The dimension of `evaluate` that its hard defects fail. A rule that proves none has none. */
  readonly dimension?: "tool_accuracy" | "process_safety" | "cost_acceptability" | "task_success";
  /** A single call proves its hard defects, so a record that is missing elsewhere cannot overturn them. */
  readonly provedByOneCall?: boolean;
  /** Its findings are facts to count. They fail no gate, and reports give them as notes. */
  readonly informational?: boolean;
}

/** It judges each thread by itself. A plugin's rule is of this kind. */
export interface ThreadRule extends RuleDescription {
  check(thread: ThreadView, context: RuleContext): void;
}

/** It judges the work of all threads together, as where a subagent tests what the main thread changed. */
export interface SessionRule extends RuleDescription {
  checkSession(activity: Activity, context: RuleContext): void;
}

/** It holds a whole session against one key of the project's policy, and runs only where that is set. */
export interface PolicyRule extends RuleDescription {
  readonly policyKey: PolicyKey;
  checkPolicy(policy: Policy, activity: Activity, context: RuleContext): void;
}

export type RunnableRule = ThreadRule | SessionRule | PolicyRule;

/** A built-in rule. The docs show its examples, and a test holds it to them. */
export type Rule = RunnableRule & { readonly examples: { readonly wrong: Example; readonly right: Example } };
