import type { Comparison, Gate, Paired } from "../../analysis/compare/report.js";
import { wordingOf } from "../../base/languages.js";
import { grouped, shortened } from "../../base/words.js";
import { describeMore } from "../../reports/qc-words.js";
import { type Colour, columns, escapeControls, forcedMark, type Paint } from "../../reports/terminal.js";
import { say, userLanguage } from "../shared/language.js";
import { columnsIn, type Section, sectionNotes, sectionsOf } from "./sections.js";
import { GATE_WORDS, gapNotes, grounds, headline, SIDE_HEADINGS, sideCells, sidesOf, taskLists } from "./words.js";

const VERDICT_COLOURS: Partial<Record<Comparison["verdict"], Colour>> = { better: "green", worse: "red" };
const GATE_COLOURS: Readonly<Record<Gate["result"], Colour>> = { passed: "green", failed: "red", undecided: "yellow" };

/** The JSON and the page have them all. */
const LIST_LENGTH = 80;
const LABEL_LENGTH = 36;

export const gateLine = (paint: Paint, gate: Gate): string =>
  `${paint(GATE_COLOURS[gate.result], say(GATE_WORDS[gate.result]))} ${say(wordingOf(gate, "reason"))}`;

/** As many as fit a line, and at least one. */
function someOf(tasks: readonly string[]): string {
  let length = 0;
  const beyond = tasks.findIndex((task) => {
    length += task.length + 2;
    return length > LIST_LENGTH;
  });
  const count = beyond < 0 ? tasks.length : Math.max(beyond, 1);
  const shown = tasks.slice(0, count).map((task) => escapeControls(shortened(task, LIST_LENGTH)));
  return shown.join(", ") + (count < tasks.length ? ` ${describeMore(tasks.length - count, userLanguage())}` : "");
}

const taskLines = (paired: Paired): string[] =>
  taskLists(paired).map(({ title, tasks }) => `${say(title)} (${grouped(tasks.length)}): ${someOf(tasks)}`);

function sectionLines(paint: Paint, sections: readonly Section[]): string[] {
  const rows = sections.flatMap(({ title, rows }) => [
    [],
    [title, ...columnsIn(userLanguage())].map((word) => paint("bold", word)),
    ...rows.map(({ label, cells, isClear }) => [
      escapeControls(shortened(label, LABEL_LENGTH)),
      ...cells,
      isClear ? "*" : "",
    ]),
  ]);
  return columns(rows, [1, 2, 3, 4, 5]).slice(1);
}

export function comparisonLines(paint: Paint, comparison: Comparison): string[] {
  const { verdict, paired, gate, forced } = comparison;
  const sides = sidesOf(comparison).map(({ name, side }) => sideCells(name, side, userLanguage()).map(escapeControls));
  const sections = sectionsOf(comparison, userLanguage());
  const paragraphs = [
    [
      paint(VERDICT_COLOURS[verdict] ?? "bold", say(headline(comparison))) +
        (forced ? ` ${forcedMark(paint, userLanguage())}` : ""),
      ...grounds(comparison).map(say),
    ],
    [
      ...columns([SIDE_HEADINGS.map((word) => paint("bold", say(word))), ...sides], [1, 2, 3, 4, 5]),
      ...gapNotes(comparison).map(say),
    ],
    paired ? taskLines(paired) : [],
    sectionLines(paint, sections),
    sectionNotes(comparison, sections).map((note) => paint("dim", escapeControls(say(note)))),
    gate ? [gateLine(paint, gate)] : [],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).slice(1);
}
