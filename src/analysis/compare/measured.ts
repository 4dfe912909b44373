// What one session adds to a comparison. What its log does not show is absent, never 0.
import { Counter } from "../../base/counter.js";
import type { Run } from "../../model/run/run.js";
import { billOf, costOfBill } from "../../prices/cost.js";
import type { Prices } from "../../prices/prices.js";
import { Activity } from "../actions/activity.js";
import { type Ending, endingOf } from "../actions/ending.js";
import { actionFieldsOf, showsActions } from "../actions/fields.js";
import { isToolError } from "../benign-exits.js";
import type { LintedRun } from "../lint/linter.js";
import { isPartial } from "../log-gaps.js";
import { spentOn } from "../stats/spent.js";

export interface Measured {
  readonly source: string;
  readonly isPartial: boolean;
  /** Absent where it would be a lower bound, and so are the tokens. */
  readonly cost?: number;
  readonly tokens?: { readonly input: number; readonly output: number };
  /** The model's replies. */
  readonly steps: number;
  readonly toolCalls: number;
  readonly toolErrors: number;
  readonly marksResults: boolean;
  /** Absent where anchors hide them. */
  readonly actions?: Readonly<Record<string, number>>;
  readonly ending: Ending;
  /** The rules that have a finding. */
  readonly found: readonly string[];
  /** The rules that lack what they need to judge any of it. */
  readonly unchecked: readonly string[];
}

function uncheckedIn({ suppressions, coverage }: LintedRun): string[] {
  const rules = new Set<string>();
  for (const { rule, gap, evidence } of suppressions)
    if (gap !== "not_applicable" && !evidence.step_indices) rules.add(rule);
  for (const { rule, evaluatable } of coverage) if (evaluatable > 0) rules.delete(rule);
  return [...rules];
}

function actionsOf(run: Run): Record<string, number> {
  const [activity, actions] = [new Activity(run), new Counter()];
  for (const call of run.ownCalls) for (const action of actionFieldsOf(activity, call).actions) actions.add(action);
  return actions.byName();
}

export function measure(linted: LintedRun, steps: number, prices?: Prices): Measured {
  const { run, model, findings } = linted;
  const bill = billOf(run, prices);
  const cost = costOfBill(bill, prices);
  const { inputTokens: input, outputTokens: output, incompleteSessions } = spentOn(bill.modelCalls);
  const results = run.threads.flatMap((thread) => thread.results).filter(({ message }) => !message.inherited);
  return {
    source: model.provenance.source,
    isPartial: isPartial(run),
    cost: cost.complete ? (cost.amount ?? undefined) : undefined,
    tokens: input === null || output === null || incompleteSessions > 0 ? undefined : { input, output },
    steps,
    toolCalls: run.ownCalls.length,
    toolErrors: results.filter(isToolError).length,
    marksResults: results.some(({ part }) => part.isError !== undefined),
    actions: showsActions(run) ? actionsOf(run) : undefined,
    ending: endingOf(run),
    found: [...new Set(findings.map(({ rule }) => rule))],
    unchecked: uncheckedIn(linted),
  };
}
