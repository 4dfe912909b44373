// A plugin's lint rule: the shape that it must have, and the guards around its code.

import { TIERS } from "../analysis/lint/report.js";
import type { Gap, RuleContext, ThreadRule } from "../analysis/lint/rule.js";
import { type JsonObject, parseJson, toJson } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import { among, anObject, count, listOf, objectOf, such, text } from "../base/shapes.js";
import { guarded, type PluginFile, synchronous } from "./guard.js";
import { AT_LEAST_ONE, assertShape, code, id } from "./shape.js";

const GAP = among<Gap>(["not_applicable", "needs_contract", "not_recorded"]);

const BOTH = objectOf({ en: text, zh: text });

/** One text for every language, or a text in each. */
const phrase = such(
  'a text that is not blank, or one in each language, as in { en: "…", zh: "…" }',
  (value) => (typeof value === "string" ? text : BOTH).safeParse(value).success,
);

const worded = (given: Wording | string): Wording =>
  typeof given === "string" ? { en: given, zh: given } : { en: given.en, zh: given.zh };

export const RULE = objectOf({
  id: id.refine(
    (value) => !/^R\d/i.test(value),
    "must not be R and a number, as trajkit's own are. Start it with your team's name.",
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
  const step = such("a step of the trace", (value) => known.has(value));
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
      context.report({ ...observation, summary: worded(observation.summary), evidence: plain(observation.evidence) });
    },
    suppress(gap, reason, details = {}) {
      assertShape(GAP, gap, "gap");
      assertShape(text, reason, "reason");
      assertShape(grounds, details, "details");
      context.suppress(gap, reason, { steps: details.steps, evidence: plain(details.evidence) });
    },
    cover(unit, evaluatable, total) {
      assertShape(text, unit, "unit");
      assertShape(count, evaluatable, "evaluatable");
      assertShape(count, total, "total");
      context.cover(unit, evaluatable, total);
    },
  });
  return {
    ...rule,
    title: worded(rule.title),
    explanation: worded(rule.explanation),
    dimension: rule.tiers.includes("hard_defect") ? "process_safety" : undefined,
    check(thread, context) {
      known.clear();
      for (const each of thread.steps) known.add(each);
      guarded(`the rule ${rule.id}`, plugin, () => synchronous(rule.check(thread, checking(context))));
    },
  };
}
