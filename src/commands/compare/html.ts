// The page of a comparison: the verdict, the tasks that flipped, and each difference with its interval.
import type { Comparison, Gate, Paired } from "../../analysis/compare/report.js";
import { type Language, type Wording, wordingOf } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { grouped } from "../../base/words.js";
import { htmlChunks, type Tone, table, tag } from "../../reports/html-page.js";
import { CHART_STYLES, differenceChart, flipChart, rateChart } from "./charts.js";
import { columnsIn, type Row, type Section, sectionNotes, sectionsOf } from "./sections.js";
import { GATE_WORDS, gapNotes, grounds, headline, SIDE_HEADINGS, sideCells, sidesOf, taskLists } from "./words.js";

const VERDICT_TONES: Partial<Record<Comparison["verdict"], Tone>> = { better: "good", worse: "bad" };
const GATE_TONES: Readonly<Record<Gate["result"], Tone>> = { passed: "good", failed: "bad", undecided: "warn" };

const STYLES = `${CHART_STYLES}
.card h2 { margin: 0 0 .4rem; }
.flips { margin-top: 1rem; }
.wide { overflow-x: auto; }
.sides td:not(:last-child) { white-space: nowrap; }
.sides td:last-child { min-width: 10rem; }
.differences table { font-variant-numeric: tabular-nums; }
.differences :is(th, td) { width: 9%; text-align: right; vertical-align: middle; white-space: nowrap; }
.differences :is(th, td):first-child { width: 25%; text-align: left; white-space: normal; }
.differences :is(th, td):nth-child(5) { width: 20%; }
.differences :is(th, td):last-child { width: 19%; text-align: center; }
details { margin: .5rem 0; }
summary { cursor: pointer; }
details ul { margin: .4rem 0; }
.short { columns: 18rem; }
details li { margin-right: 1rem; break-inside: avoid; }`;

/** A longer list starts closed. */
const OPEN_TASKS = 30;
/** Names up to this length stand in columns. */
const SHORT_NAME = 40;

const WORDS = {
  title: { en: "Comparison of two sets of runs", zh: "两组轨迹的对比" },
  rate: { en: "Resolve rate", zh: "解决率" },
  pairedRate: { en: "Resolve rate on the paired tasks", zh: "配对任务的解决率" },
  flips: { en: "Tasks, by who resolved them", zh: "各任务由谁解决" },
  measure: { en: "Measure", zh: "指标" },
  axis: { en: "less in B | more in B", zh: "B 更少 | B 更多" },
} as const satisfies Record<string, Wording>;

/** Writes a task's entry in a list. */
export type TaskWriter = (task: string) => Content;

export const taskName: TaskWriter = (task) => markup`<code>${task}</code>`;

const asides = (notes: readonly Wording[], language: Language): Content =>
  notes.map((note) => markup`<p class="aside">${note[language]}</p>\n`);

function summary(comparison: Comparison, language: Language): Content {
  const { verdict, gate, forced } = comparison;
  const rows = sidesOf(comparison).map(({ name, side }) => sideCells(name, side, language));
  const headings = SIDE_HEADINGS.map((heading) => heading[language]);
  return markup`<h1>${WORDS.title[language]} ${forced && tag("warn", "FORCED")}</h1>
<div class="card ${VERDICT_TONES[verdict] ?? "quiet"}"><h2>${headline(comparison)[language]}</h2>
${grounds(comparison).map((line) => markup`<p>${line[language]}</p>\n`)}
${gate && markup`<p>${tag(GATE_TONES[gate.result], GATE_WORDS[gate.result][language])} ${wordingOf(gate, "reason")[language]}</p>`}</div>
<div class="wide sides" tabindex="0">${table(headings, rows)}</div>${asides(gapNotes(comparison), language)}`;
}

function rates({ resolveRate: rate, paired }: Comparison, language: Language): Content {
  if (!rate) return undefined;
  const shown = (["a", "b"] as const).map((side) => ({ side, rate: rate[side], interval: rate.intervals[side] }));
  return markup`<section><h2>${(paired ? WORDS.pairedRate : WORDS.rate)[language]}</h2>${rateChart(shown, language)}</section>\n`;
}

function flips(paired: Paired, language: Language, writeTask: TaskWriter): Content {
  const lists = taskLists(paired).map(
    ({ title, tasks }) => markup`<details${tasks.length <= OPEN_TASKS && markup` open`}>
<summary>${title[language]} (${grouped(tasks.length)})</summary>
<ul${tasks.every(({ length }) => length <= SHORT_NAME) && markup` class="short"`}>${tasks.map((task) => markup`<li>${writeTask(task)}</li>`)}</ul></details>\n`,
  );
  const chart = paired.tasks > 0 && flipChart(paired, language);
  return (chart || lists.length > 0) && markup`<section><h2>${WORDS.flips[language]}</h2>${chart}${lists}</section>\n`;
}

const reachOf = ({ difference: { difference, interval } }: Row): number =>
  Math.max(...[difference, ...(interval ?? [])].map(Math.abs));

function differences({ title, hasOneUnit, rows }: Section, language: Language): Content {
  const columns = columnsIn(language);
  const widest = Math.max(...rows.map(reachOf));
  const body = rows.map((row) => {
    const { label, cells, isClear, difference } = row;
    // A row with a unit of its own is drawn against its mean, so that a small change looks small.
    const reach = (hasOneUnit ? widest : Math.max(reachOf(row), difference.a, difference.b)) || 1;
    const marked = cells.map((cell, index) =>
      isClear && index === columns.indexOf("B - A") ? markup`<b>${cell} *</b>` : cell,
    );
    return [label, ...marked, differenceChart(difference.difference, difference.interval, reach, isClear)];
  });
  return markup`<section class="differences"><h2>${title}</h2>
<div class="wide" tabindex="0">${table([WORDS.measure[language], ...columns, WORDS.axis[language]], body)}</div></section>\n`;
}

export function comparisonHtml(comparison: Comparison, language: Language, writeTask = taskName): Iterable<string> {
  const sections = sectionsOf(comparison, language);
  return htmlChunks({ title: "trajkit compare", language: language === "zh" ? "zh-CN" : "en", styles: STYLES }, [
    summary(comparison, language),
    rates(comparison, language),
    comparison.paired !== null && flips(comparison.paired, language, writeTask),
    sections.map((section) => differences(section, language)),
    asides(sectionNotes(comparison, sections), language),
  ]);
}
