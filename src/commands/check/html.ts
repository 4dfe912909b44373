// The linter's page: an overview, each session, and the rules that ran.
import { alarmsIn, type CheckReport, notesIn, reaches } from "../../analysis/lint/report.js";
import type { RunnableRule } from "../../analysis/lint/rule.js";
import { TIER_WORDS } from "../../analysis/lint/tier-words.js";
import { sum } from "../../base/collections.js";
import type { Language, Wording } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { counted, grouped, joined } from "../../base/words.js";
import { countTile, htmlChunks, tag, tiles } from "../../reports/html-page.js";
import { GRAVEST_FIRST, whyNotRead } from "../../reports/lint.js";
import { skippedSection } from "../../reports/skips.js";
import { FINDING_STYLES, TONES } from "./html-finding.js";
import { sessionSection, warningCard } from "./html-session.js";

const STYLES = `${FINDING_STYLES}
.session td:first-child { white-space: nowrap; }
.legend { display: grid; grid-template-columns: max-content 1fr; gap: .35rem .75rem; align-items: baseline; }
.legend dd { margin: 0; }
.rules { columns: 18rem; padding: 0; list-style: none; }`;

const WORDS = {
  passed: { en: "The check passed", zh: "规则检查通过" },
  failed: { en: "The check failed", zh: "规则检查不通过" },
  inPart: { en: "sessions checked in part", zh: "未完整检查的会话" },
  unlinted: { en: "inputs not checked", zh: "未检查的输入" },
  unlintedHeading: { en: "Inputs not checked", zh: "未检查的输入" },
  fails: { en: "It fails its session.", zh: "所在会话判为不通过。" },
  rules: { en: "Rules that ran", zh: "已运行的规则" },
} as const satisfies Record<string, Wording>;

function outcome({ reports, exitCode }: CheckReport, language: Language): Content {
  const calls = sum(reports.map((report) => report.calls));
  const scope = {
    en: `${counted(reports.length, "session")} · ${counted(calls, "call")} · exit code ${exitCode}`,
    zh: `${grouped(reports.length)} 个会话 · ${grouped(calls)} 次调用 · 退出码 ${exitCode}`,
  };
  return markup`<h1>${WORDS[exitCode === 0 ? "passed" : "failed"][language]}</h1>
<p class="aside">${scope[language]}</p>\n`;
}

function counts({ reports, unlinted }: CheckReport, language: Language): Content {
  const alarms = reports.flatMap(({ findings }) => alarmsIn(findings));
  const withGaps = reports.filter(({ suppressions }) => suppressions.some(({ gap }) => gap !== "not_applicable"));
  return tiles([
    ...GRAVEST_FIRST.map((tier) => {
      const { en, zh } = TIER_WORDS[tier].name;
      return countTile(TONES[tier], alarms.filter((one) => one.tier === tier).length, { en: `${en}s`, zh }[language]);
    }),
    countTile("quiet", withGaps.length, WORDS.inPart[language]),
    countTile("bad", unlinted.length, WORDS.unlinted[language]),
  ]);
}

/** What each tier means, and which of them fail a session. */
function legend({ reports }: CheckReport, language: Language): Content {
  const hasNotes = reports.some(({ findings }) => notesIn(findings).length > 0);
  const entries = [...GRAVEST_FIRST, ...(hasNotes ? (["note"] as const) : [])].map((tier) => {
    const { name, meaning } = TIER_WORDS[tier];
    const fails = tier !== "note" && reaches(tier, reports[0]?.failOn ?? "hard_defect");
    return markup`<dt>${tag(TONES[tier], name[language])}</dt><dd>${joined(fails ? [meaning, WORDS.fails] : [meaning])[language]}</dd>`;
  });
  return markup`<dl class="legend aside">${entries}</dl>\n`;
}

function ruleList(rules: readonly RunnableRule[], language: Language): Content {
  const items = rules.map(({ id, title }) => markup`<li><b>${id}</b> ${title[language]}</li>`);
  return markup`<section><h2>${WORDS.rules[language]}</h2><ul class="rules aside">${items}</ul></section>`;
}

/** `opening` takes the place of the run's outcome. */
export function lintHtml(
  report: CheckReport,
  rules: readonly RunnableRule[],
  language: Language,
  opening: Content = outcome(report, language),
): Iterable<string> {
  const failedFirst = report.reports.toSorted((a, b) => b.exitCode - a.exitCode);
  const unlinted = report.unlinted.map((input) => warningCard("bad", input.input, whyNotRead(input)[language]));
  const body = [
    opening,
    counts(report, language),
    legend(report, language),
    unlinted.length > 0 && markup`<section><h2>${WORDS.unlintedHeading[language]}</h2>${unlinted}</section>\n`,
    failedFirst.map((session) => sessionSection(session, rules, language)),
    skippedSection(report.skipped, language),
    ruleList(rules, language),
  ];
  return htmlChunks({ title: "trajkit check", language, styles: STYLES }, body);
}
