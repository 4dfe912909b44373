// One finding on the linter's page: what it is, what its rule is about, and the steps around it.
import { indicesAround } from "../../analysis/lint/context.js";
import type { Finding } from "../../analysis/lint/lint.js";
import type { StepView } from "../../analysis/lint/report.js";
import type { RunnableRule, Tier } from "../../analysis/lint/rule.js";
import { lookUp } from "../../base/json.js";
import { type Language, type Wording, wordingOf } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { counted, grouped } from "../../base/words.js";
import { type Tone, tag, withCode } from "../../reports/html-page.js";
import { findingWords } from "../../reports/lint.js";
import { placeInWords } from "../../reports/place.js";

export const TONES: Readonly<Record<Tier | "note", Tone>> = {
  hard_defect: "bad",
  hard_event: "warn",
  candidate: "note",
  note: "quiet",
};

/** A neighbour is only there for orientation, so it gets two lines. */
export const FINDING_STYLES = `
.card summary { cursor: pointer; }
.steps { table-layout: fixed; }
.steps td { vertical-align: top; }
.steps td:nth-child(1) { width: 3.4rem; color: var(--quiet); font-variant-numeric: tabular-nums; }
.steps td:nth-child(2) { width: 26%; }
.steps tr:not(.marked) { color: var(--quiet); }
.steps tr:not(.marked) .code { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; white-space: normal; }
.steps .marked td:nth-child(1) { color: var(--tone); font-weight: 700; }
@media screen { .steps .marked .code { max-height: 12.8em; overflow-y: auto; } }
@media (max-width: 40rem) {
  .steps tr { display: grid; grid-template-columns: 3.4rem minmax(0, 1fr); }
  .steps td:nth-child(2) { width: auto; }
  .steps td:nth-child(3) { grid-column: 1 / -1; padding-top: 0; border-top: 0; }
}`;

const WORDS = {
  call: { en: "call", zh: "调用" },
  result: { en: "result", zh: "结果" },
  failed: { en: "failed", zh: "失败" },
  around: { en: "Steps around the finding", zh: "问题前后的步骤" },
  doubt: { en: "This may be a false alarm.", zh: "可能是误报。" },
  about: { en: "About this rule", zh: "规则说明" },
} as const satisfies Record<string, Wording>;

const ROLES_ZH: Readonly<Record<string, string>> = { user: "用户", assistant: "智能体", system: "系统", tool: "工具" };

export interface FindingView {
  readonly language: Language;
  readonly rule?: RunnableRule;
  readonly steps: ReadonlyMap<number, readonly StepView[]>;
  /** Whether the rule's explanation is unfolded. */
  readonly explains: boolean;
}

function stepRow({ index, kind, name, text, failed }: StepView, cited: boolean, language: Language): Content {
  const who =
    kind === "message"
      ? { en: name, zh: lookUp(ROLES_ZH, name) ?? name }[language]
      : markup`${WORDS[kind][language]} <b>${name}</b>`;
  return markup`<tr${cited && markup` class="marked"`}><td>${index}</td><td>${who} ${failed && tag("bad", WORDS.failed[language])}</td><td><div class="code">${text}</div></td></tr>\n`;
}

function stepsAround(finding: Finding, { steps, language }: FindingView): Content {
  const cited = new Set([finding.step, ...finding.evidence.step_indices]);
  const shown = indicesAround(finding).flatMap((index) => steps.get(index) ?? []);
  const rows = shown.map((step, position) => {
    const between = step.index - (shown[position - 1]?.index ?? step.index) - 1;
    const omitted = { en: `${counted(between, "step")} not shown`, zh: `省略 ${grouped(between)} 个步骤` };
    const gap = between > 0 && markup`<tr><td>⋮</td><td colspan="2">${omitted[language]}</td></tr>\n`;
    return [gap, stepRow(step, cited.has(step.index), language)];
  });
  return rows.length > 0 && markup`<table class="steps" aria-label="${WORDS.around[language]}">\n${rows}</table>`;
}

export function findingCard(finding: Finding, view: FindingView): Content {
  const [{ tier, step, loc, possibleFalsePositive }, { rule, language, explains }] = [finding, view];
  const tone = TONES[finding.informational ? "note" : tier];
  const explanation =
    rule &&
    markup`<details class="aside"${explains && markup` open`}><summary>${WORDS.about[language]}</summary>${withCode(rule.explanation[language])}</details>`;
  return markup`<article class="card ${tone}">
<h3>${tag(tone, findingWords(finding)[language])} ${finding.rule} ${rule?.title[language]}</h3>
<p>${wordingOf(finding, "summary")[language]}</p>
<p class="aside">${{ en: "Step", zh: "步骤" }[language]} ${step} · <code>${placeInWords(loc, language)}</code>${possibleFalsePositive && ` · ${WORDS.doubt[language]}`}</p>
${explanation}
${stepsAround(finding, view)}</article>\n`;
}
