// What the rules could not check, added up over a batch.

import { compareText, getOrCreate } from "../../base/collections.js";
import { type Wording, wordingOf } from "../../base/languages.js";
import { toolsOf } from "./finding-key.js";
import type { LintResult } from "./lint.js";
import type { Gap } from "./rule.js";

export interface RuleGap {
  readonly rule: string;
  readonly gap: Gap;
  /** By their English. */
  readonly reasons: Map<string, Wording>;
  readonly tools: Set<string>;
  sessions: number;
}

/** A plugin's rule has no number, and comes last. */
const numberOf = ({ rule }: RuleGap): number => Number(/^R(\d+)/.exec(rule)?.[1] ?? Number.MAX_SAFE_INTEGER);

/** One for each rule and kind of gap, in the order of the rules' numbers. */
export function gapsOf(results: readonly Pick<LintResult, "suppressions">[]): RuleGap[] {
  const gaps = new Map<string, RuleGap>();
  for (const { suppressions } of results) {
    const here = new Set<RuleGap>();
    for (const suppression of suppressions) {
      const { rule, gap, reason } = suppression;
      const entry = getOrCreate(
        gaps,
        `${rule} ${gap}`,
        (): RuleGap => ({ rule, gap, reasons: new Map(), tools: new Set(), sessions: 0 }),
      );
      if (!entry.reasons.has(reason)) entry.reasons.set(reason, wordingOf(suppression, "reason"));
      for (const tool of toolsOf(suppression)) entry.tools.add(tool);
      here.add(entry);
    }
    for (const entry of here) entry.sessions++;
  }
  return [...gaps.values()].sort((a, b) => numberOf(a) - numberOf(b) || compareText(a.rule, b.rule));
}
