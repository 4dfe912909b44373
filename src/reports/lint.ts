// What the reports of `check`, `doctor` and `init` say alike.

import type { RuleGap } from "../analysis/lint/gaps.js";
import type { Finding, Suppression } from "../analysis/lint/lint.js";
import { TIERS, type Unlinted } from "../analysis/lint/report.js";
import type { Gap, Tier } from "../analysis/lint/rule.js";
import { TIER_WORDS } from "../analysis/lint/tier-words.js";
import { type Language, type Wording, wordingOf } from "../base/languages.js";
import { counted, grouped, joined } from "../base/words.js";
import { reasonLine } from "./inspection.js";
import { badge, columns, escapeControls, forcedMark, indent, type Paint } from "./terminal.js";

export const GRAVEST_FIRST: readonly Tier[] = [...TIERS].reverse();

export const GAP_WORDS: Readonly<Record<Gap, Wording>> = {
  not_recorded: { en: "not recorded", zh: "日志未记录" },
  needs_contract: { en: "needs tools.json", zh: "需要 tools.json" },
  not_applicable: { en: "nothing to check", zh: "无可检查的内容" },
};

/** What a report calls a finding. */
export const findingWords = ({ tier, informational }: Finding): Wording =>
  TIER_WORDS[informational ? "note" : tier].name;

export function gapSentence({ gap, reason, reasonZh }: Suppression): Wording {
  const { en, zh } = GAP_WORDS[gap];
  return { en: `Not checked (${en}): ${reason}`, zh: `未检查（${zh}）：${reasonZh}` };
}

/** Why an input was not linted, or was read only in part. */
export function whyNotRead(unlinted: Unlinted): Wording {
  const reasons = unlinted.reasons.map((reason) => wordingOf(reason, "message"));
  return joined(reasons.concat(wordingOf(unlinted, "nextStep") ?? []));
}

export function inputHeading(
  paint: Paint,
  { input, session, source, verdict, forced }: Unlinted,
  language: Language,
): string {
  const marks = [verdict !== "ok" && badge(paint, verdict, language), forced && forcedMark(paint, language)];
  return [paint("bold", escapeControls(input)), session && escapeControls(session), source, ...marks]
    .filter(Boolean)
    .join("  ");
}

export function reasonLines(paint: Paint, { reasons }: Unlinted, language: Language): string[] {
  return reasons.filter(({ code }) => code !== "complete").map((reason) => reasonLine(paint, reason, language));
}

export function inputLines(paint: Paint, unlinted: Unlinted, language: Language): string[] {
  const nextStep = wordingOf(unlinted, "nextStep")?.[language];
  return [
    inputHeading(paint, unlinted, language),
    ...indent(reasonLines(paint, unlinted, language).concat(nextStep ?? [])),
  ];
}

export function gapLines(gaps: readonly RuleGap[], sessions: number, language: Language): string[] {
  return columns(
    gaps.map(({ rule, reasons, sessions: affected }) => {
      const [first] = reasons.values();
      const more = reasons.size - 1;
      const others = { en: ` (and ${counted(more, "other reason")})`, zh: `（另有 ${grouped(more)} 个原因）` };
      const count = { en: counted(affected, "session"), zh: `${grouped(affected)} 个会话` };
      const why = escapeControls(first?.[language] ?? "") + (more > 0 ? others[language] : "");
      return [rule, ...(sessions > 1 ? [count[language]] : []), why];
    }),
  );
}

/** `source` is the file, as in TraceLint, so the agent or format is `source_id`. */
export function inputJson({ input, session, source, verdict, reasons, forced, ruleVersion }: Unlinted): object {
  return {
    source: input,
    run_id: session ?? "",
    source_id: source,
    verdict,
    reasons,
    forced,
    rule_version: ruleVersion,
  };
}
