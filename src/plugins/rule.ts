// A plugin's lint rule: the shape that it must have, and the guards around its code.

import type { RunnableRule } from "../analysis/lint/lint.js";
import { TIERS } from "../analysis/lint/report.js";
import type { Gap, RuleContext } from "../analysis/lint/rule.js";
import { type JsonObject, parseJson, toJson } from "../base/json.js";
import type { ThreadView } from "../model/run/thread.js";
import { finished, guarded, type PluginFile } from "./guard.js";
import { all, among, anObject, code, count, id, list, object, optional, shape, such, text } from "./shape.js";

const GAPS = ["not_applicable", "needs_contract", "not_recorded"] as const satisfies readonly Gap[];

const notReserved = shape((value) =>
  /^R\d/i.test(String(value))
    ? "must not be R and a number, as trajkit's own are. Start it with your team's name."
    : undefined,
);

export const RULE = object({
  id: all(id, notReserved),
  findingType: id,
  title: text,
  explanation: text,
  tiers: list(among(TIERS), 1),
  check: code,
});

/** Evidence as a report will hold it, so that it is the same whether or not it crosses threads. */
function plain(evidence: JsonObject = {}): JsonObject {
  const { step_indices: _, ...own } = parseJson(toJson(evidence)) as JsonObject;
  return own;
}

/** The linter trusts the built-in rules. It would drop a finding without a step, and count none of an unknown tier. */
function checking(context: RuleContext, { tiers }: RunnableRule, thread: ThreadView): RuleContext {
  const known = new Set<unknown>(thread.steps);
  const step = such("a step of the trace", (value) => known.has(value));
  const evidence = optional(anObject);
  const finding = object({ tier: among(tiers), summary: text, steps: list(step, 1), at: optional(step), evidence });
  const grounds = object({ steps: optional(list(step)), evidence });
  return {
    report(observation) {
      finding(observation, "finding");
      context.report({ ...observation, evidence: plain(observation.evidence) });
    },
    suppress(gap, reason, details = {}) {
      among(GAPS)(gap, "gap");
      text(reason, "reason");
      grounds(details, "details");
      context.suppress(gap, reason, { steps: details.steps, evidence: plain(details.evidence) });
    },
    cover(unit, evaluatable, total) {
      text(unit, "unit");
      count(evaluatable, "evaluatable");
      count(total, "total");
      context.cover(unit, evaluatable, total);
    },
  };
}

export function guardRule(rule: RunnableRule, plugin: PluginFile): RunnableRule {
  return {
    ...rule,
    dimension: rule.tiers.includes("hard_defect") ? "process_safety" : undefined,
    check: (thread, context) =>
      guarded(`the rule ${rule.id}`, plugin, () => finished(rule.check(thread, checking(context, rule, thread)))),
  };
}
