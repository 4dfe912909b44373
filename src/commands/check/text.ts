// A session's findings, for a terminal.
import type { Finding } from "../../analysis/lint/lint.js";
import { fails, gateFailuresIn, type TraceReport } from "../../analysis/lint/report.js";
import type { RunnableRule, Tier } from "../../analysis/lint/rule.js";
import { type Language, type Wording, wordingOf } from "../../base/languages.js";
import { describeLoc, type Loc } from "../../model/values.js";
import { findingWords, inputHeading, reasonLines } from "../../reports/lint.js";
import { liesIn } from "../../reports/place.js";
import { type Colour, escapeControls, indent, type Paint } from "../../reports/terminal.js";

export interface LintView {
  readonly paint: Paint;
  readonly language: Language;
  readonly rules: readonly RunnableRule[];
  readonly includeCandidates?: boolean;
}

const TIER_COLOURS: Readonly<Record<Tier, Colour>> = { hard_defect: "red", hard_event: "yellow", candidate: "cyan" };

/** The path as it was given and a line, which a terminal can open. */
function placeIn(input: string, loc: Loc): Loc {
  const file = liesIn(input, loc) ? input : loc.file;
  return loc.line === undefined ? { ...loc, file } : { file, line: loc.line };
}

/** Candidates that fail the run are shown unasked. */
export function isShown(finding: Finding, report: TraceReport, { includeCandidates }: LintView): boolean {
  return finding.tier !== "candidate" || fails(finding, report) || includeCandidates === true;
}

/** In English a rule and a tier go by the names that flags and the configuration know. */
export function labelsOf(finding: Finding, { rules, language }: LintView): { tier: string; rule: string } {
  const { rule, findingType, tier, informational } = finding;
  if (language === "en")
    return { tier: informational ? findingWords(finding).en : tier, rule: `${rule} ${findingType}` };
  const title = rules.find(({ id }) => id === rule)?.title[language] ?? findingType;
  return { tier: findingWords(finding)[language], rule: `${rule} ${escapeControls(title)}` };
}

function findingLines(view: LintView, input: string, finding: Finding, accepted?: Wording): string[] {
  const { paint, language } = view;
  const { tier, rule } = labelsOf(finding, view);
  const label = accepted
    ? paint("dim", { en: `ignored ${tier}`, zh: `已忽略的${tier}` }[language])
    : paint(finding.informational ? "dim" : TIER_COLOURS[finding.tier], tier);
  const step = { en: `step ${finding.step}`, zh: `步骤 ${finding.step}` }[language];
  const place = paint("dim", escapeControls(describeLoc(placeIn(input, finding.loc))));
  const reason = accepted && { en: `Accepted: ${accepted.en}`, zh: `接受理由：${accepted.zh}` };
  const details = [wordingOf(finding, "summary")].concat(reason ?? []);
  return [`${label}  ${rule}  ${step}  ${place}`, ...indent(details.map((text) => escapeControls(text[language])))];
}

/** Nothing for a session that was read whole and has nothing to show. */
export function sessionLines(view: LintView, report: TraceReport): string[] {
  const { paint, language } = view;
  const { inspection } = report;
  const shown = <Item extends Finding>(findings: readonly Item[]): Item[] =>
    findings.filter((finding) => isShown(finding, report, view)).sort((a, b) => a.step - b.step);
  const ratchet = paint("yellow", { en: "ratchet", zh: "检查范围缩小" }[language]);
  const body = [
    ...reasonLines(paint, inspection, language),
    ...shown(report.findings).flatMap((finding) => findingLines(view, inspection.input, finding)),
    ...shown(report.ignored).flatMap((finding) =>
      findingLines(view, inspection.input, finding, wordingOf(finding, "reason")),
    ),
    ...gateFailuresIn(report, language).map((failure) => `${ratchet}  ${escapeControls(failure)}`),
  ];
  return body.length > 0 ? [inputHeading(paint, inspection, view.language), ...indent(body), ""] : [];
}
