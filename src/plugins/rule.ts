// A plugin's lint rule: the shape that it must have, and the guards around its code.

import { TIERS } from "../analysis/lint/report.js";
import type { Gap, RuleContext, ThreadRule } from "../analysis/lint/rule.js";
import { type JsonObject, parseJson, toJson } from "../base/json.js";
import { among, anObject, count, listOf, objectOf, such, zodMessage } from "../base/shapes.js";
import { guarded, type PluginFile, synchronous } from "./guard.js";
import { AT_LEAST_ONE, assertShape, code, id, phrase, phraseOf } from "./shape.js";

const GAP = among<Gap>(["not_applicable", "needs_contract", "not_recorded"]);

export const RULE = objectOf({
  id: id.refine(
    (value) => !/^R\d/i.test(value),
    zodMessage({
      en: "must not be R and a number, as trajkit's own are. Start it with your team's name.",
      zh: "不能是 R 加数字，那是 trajkit 自带规则的形式。请以你们团队的名称开头。",
    }),
  ),
  findingType: id,
  title: phrase,
  explanation: phrase,
  tiers: listOf(among(TIERS)).min(1, AT_LEAST_ONE),
  check: code,
});

/** Evidence as a report will hold it, so that it is the same whether or not it crosses threads. */
function plain(evidence: JsonObject = {}): JsonObject {
  const { step_indices: _, ...own } = parseJson(toJson(evidence)) as JsonObject;
  return own;
}

/** The linter trusts the built-in rules. It would drop a finding without a step, and count none of an unknown tier. */
export function guardRule(rule: ThreadRule, plugin: PluginFile): ThreadRule {
  // A schema is slow to build, so one serves every thread.
  const known = new Set<unknown>();
  const step = such({ en: "a step of the trace", zh: "轨迹中的一个步骤" }, (value) => known.has(value));
  const evidence = anObject.optional();
  const finding = objectOf({
    tier: among(rule.tiers),
    summary: phrase,
    steps: listOf(step).min(1, AT_LEAST_ONE),
    at: step.optional(),
    evidence,
  });
  const grounds = objectOf({ steps: listOf(step).optional(), evidence });
  const checking = (context: RuleContext): RuleContext => ({
    report(observation) {
      assertShape(finding, observation, "finding");
      context.report({ ...observation, summary: phraseOf(observation.summary), evidence: plain(observation.evidence) });
    },
    suppress(gap, reason, details = {}) {
      assertShape(GAP, gap, "gap");
      assertShape(phrase, reason, "reason");
      assertShape(grounds, details, "details");
      context.suppress(gap, phraseOf(reason), { steps: details.steps, evidence: plain(details.evidence) });
    },
    cover(unit, evaluatable, total) {
      assertShape(phrase, unit, "unit");
      assertShape(count, evaluatable, "evaluatable");
      assertShape(count, total, "total");
      context.cover(phraseOf(unit), evaluatable, total);
    },
  });
  return {
    ...rule,
    title: phraseOf(rule.title),
    explanation: phraseOf(rule.explanation),
    dimension: rule.tiers.includes("hard_defect") ? "process_safety" : undefined,
    check(thread, context) {
      known.clear();
      for (const each of thread.steps) known.add(each);
      guarded({ en: `the rule ${rule.id}`, zh: `规则 ${rule.id}` }, plugin, () =>
        synchronous(rule.check(thread, checking(context))),
      );
    },
  };
}
