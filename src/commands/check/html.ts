// The linter's page: each finding among the steps around it, and what was not checked.

import { indicesAround } from "../../analysis/lint/context.js";
import type { Finding } from "../../analysis/lint/lint.js";
import { alarmsIn, type CheckReport, type StepView, type TraceReport } from "../../analysis/lint/report.js";
import type { RunnableRule, Tier } from "../../analysis/lint/rule.js";
import { groupBy, sum } from "../../base/collections.js";
import { type Content, markup } from "../../base/markup.js";
import { counted, grouped } from "../../base/words.js";
import { countTile, htmlChunks, type Tone, table, tag, tiles } from "../../reports/html-page.js";
import { findingWords, GAP_WORDS, GRAVEST_FIRST, tierWords, whyNotRead } from "../../reports/lint.js";
import { placeInWords } from "../../reports/place.js";
import { skippedSection } from "../../reports/skips.js";

const TONES: Readonly<Record<Tier, Tone>> = { hard_defect: "bad", hard_event: "warn", candidate: "note" };

const STYLES = `
.steps { table-layout: fixed; }
.steps td:nth-child(1) { width: 4.2rem; color: var(--quiet); font-variant-numeric: tabular-nums; }
.steps td:nth-child(2) { width: 26%; }
.steps tr:not(.marked) { color: var(--quiet); }
.steps .marked td:nth-child(1) { color: var(--tone); font-weight: 700; }
.session td:first-child { white-space: nowrap; }`;

type Steps = ReadonlyMap<number, readonly StepView[]>;

function stepRow({ index, kind, name, text, failed }: StepView, cited: boolean): Content {
  const who = kind === "message" ? name : markup`${kind} <b>${name}</b>`;
  return markup`<tr${cited && markup` class="marked"`}><td>${index}</td><td>${who} ${failed && tag("bad", "failed")}</td><td class="code">${text}</td></tr>\n`;
}

function stepsAround(finding: Finding, steps: Steps): Content {
  const cited = new Set([finding.step, ...finding.evidence.step_indices]);
  const shown = indicesAround(finding).flatMap((index) => steps.get(index) ?? []);
  const rows = shown.map((step, position) => {
    const between = step.index - (shown[position - 1]?.index ?? step.index) - 1;
    const gap = between > 0 && markup`<tr><td>⋮</td><td colspan="2">${counted(between, "step")} not shown</td></tr>\n`;
    return [gap, stepRow(step, cited.has(step.index))];
  });
  return rows.length > 0 && markup`<table class="steps" aria-label="Steps around the finding">\n${rows}</table>`;
}

function findingCard(finding: Finding, steps: Steps, rules: readonly RunnableRule[]): Content {
  const { rule, tier, summary, step, loc, possibleFalsePositive } = finding;
  const title = rules.find(({ id }) => id === rule)?.title.en;
  const tone = finding.informational ? "quiet" : TONES[tier];
  return markup`<article class="card ${tone}">
<h3>${tag(tone, findingWords(finding))} <a href="#${rule}">${rule}</a> ${title}</h3>
<p>${summary}</p>
<p class="aside">Step ${step} · <code>${placeInWords(loc)}</code>${possibleFalsePositive && " · This may be a false alarm."}</p>
${stepsAround(finding, steps)}</article>\n`;
}

function titledTable(title: string, headings: readonly string[], rows: readonly Content[][]): Content {
  return rows.length > 0 && markup`<h3>${title}</h3>${table(headings, rows)}`;
}

function gapTables({ suppressions, coverage, ignored }: TraceReport): Content {
  const gaps = groupBy(suppressions, ({ gap, reason }) => `${gap} ${reason}`);
  const unchecked = [...gaps.values()].map((alike) => [
    [...new Set(alike.map(({ rule }) => rule))].join(", "),
    alike[0] && tag("quiet", GAP_WORDS[alike[0].gap]),
    alike[0]?.reason,
  ]);
  const judged = coverage
    .filter(({ total }) => total > 0)
    .map(({ rule, evaluatable, total, unit }) => `${rule} ${grouped(evaluatable)} of ${grouped(total)} ${unit}`);
  const accepted = ignored.map(({ rule, summary, reason }) => [rule, summary, reason]);
  return [
    titledTable("Accepted findings", ["Rule", "Finding", "Reason"], accepted),
    titledTable("Not checked", ["Rule", "Cause", "Detail"], unchecked),
    judged.length > 0 && markup`<p class="aside">Checked: ${judged.join(" · ")}</p>`,
  ];
}

function warningCard(tone: Tone, title: string, text: string): Content {
  return markup`<div class="card ${tone}"><h3>${title}</h3><p>${text}</p></div>\n`;
}

function sessionSection(report: TraceReport, rules: readonly RunnableRule[]): Content {
  const { runId, inspection, calls, findings, gateFailures, exitCode, context = [] } = report;
  const steps = groupBy(context, ({ index }) => index);
  const ordered = [...findings].sort(
    (a, b) => GRAVEST_FIRST.indexOf(a.tier) - GRAVEST_FIRST.indexOf(b.tier) || a.step - b.step,
  );
  return markup`<section class="session">
<h2>${runId} ${exitCode === 0 ? tag("good", "passed") : tag("bad", "failed")}</h2>
<p class="aside"><code>${inspection.input}</code> · ${inspection.source ?? ""}${inspection.forced && " (forced)"} · ${counted(calls, "call")} · ${counted(alarmsIn(findings).length, "finding")}</p>
${inspection.verdict === "partial" && warningCard("warn", "The input was read only in part", whyNotRead(inspection))}
${gateFailures.map((failure) => warningCard("bad", "Less was checked than in the baseline", failure))}
${ordered.map((finding) => findingCard(finding, steps, rules))}
${gapTables(report)}</section>\n`;
}

function overview({ reports, unlinted, exitCode }: CheckReport, findings: readonly Finding[]): Content {
  const withGaps = reports.filter(({ suppressions }) => suppressions.some(({ gap }) => gap !== "not_applicable"));
  const calls = counted(sum(reports.map((report) => report.calls)), "call");
  return markup`<h1>${exitCode === 0 ? "The check passed" : "The check failed"}</h1>
<p class="aside">${counted(reports.length, "session")} · ${calls} · exit code ${exitCode}</p>
${tiles([
  ...GRAVEST_FIRST.map((tier) =>
    countTile(TONES[tier], findings.filter((one) => one.tier === tier).length, `${tierWords(tier)}s`),
  ),
  countTile("quiet", withGaps.length, "sessions checked in part"),
  countTile("bad", unlinted.length, "inputs not checked"),
])}
<p class="aside">A hard defect is a proved fault. A hard event certainly happened, and may be harmless. A candidate needs a person's judgement.</p>`;
}

function ruleNotes(rules: readonly RunnableRule[], findings: readonly Finding[]): Content {
  const found = new Set(findings.map(({ rule }) => rule));
  const notes = rules
    .filter(({ id }) => found.has(id))
    .map(({ id, title, explanation }) => markup`<h3 id="${id}">${id} ${title.en}</h3><p>${explanation.en}</p>\n`);
  return markup`<section><h2>Rules</h2><p class="aside">Run: ${rules.map(({ id }) => id).join(", ")}</p>${notes}</section>`;
}

export function lintHtml(report: CheckReport, rules: readonly RunnableRule[]): Iterable<string> {
  const findings = report.reports.flatMap((session) => session.findings);
  const failedFirst = [...report.reports].sort((a, b) => b.exitCode - a.exitCode);
  const unlinted = report.unlinted.map((input) => warningCard("bad", input.input, whyNotRead(input)));
  const body = [
    overview(report, alarmsIn(findings)),
    unlinted.length > 0 && markup`<section><h2>Inputs not checked</h2>${unlinted}</section>\n`,
    failedFirst.map((session) => sessionSection(session, rules)),
    skippedSection(report.skipped, "en"),
    ruleNotes(rules, findings),
  ];
  return htmlChunks({ title: "trajkit check", language: "en", styles: STYLES }, body);
}
