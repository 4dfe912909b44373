// A diagnosis for a terminal, and as JSON under TraceLint's keys.

import type { Gap } from "../../analysis/lint/rule.js";
import { mapValues, unlessEmpty } from "../../base/collections.js";
import { toJson } from "../../base/json.js";
import { counted, grouped, shortened } from "../../base/words.js";
import { gapLines, inputJson, inputLines, whyNotRead } from "../../reports/lint.js";
import { columns, escapeControls, forcedMark, indent, type Paint } from "../../reports/terminal.js";
import type { Diagnosis } from "./index.js";
import { FLAWS, MEASURES, type Measure } from "./record-quality.js";
import type { RecordSummary, Share } from "./record-summary.js";

const ADVICE: Readonly<Record<Gap, string>> = {
  needs_contract: "A tools.json would let these run. `trajkit init PATH` drafts one; pass it with --tools.",
  not_recorded: "The logs lack what these need. Only recording more can help.",
  not_applicable: "These had nothing to check.",
};

const TOOL_LIST_LENGTH = 200;
const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];

const percentOf = ({ percent }: Share): string => (percent === null ? "n/a" : `${percent.toFixed(1)}%`);

function ruleLines(paint: Paint, { gaps, sessions }: Diagnosis): string[] {
  if (gaps.length === 0) return ["Every rule could check every session.", ""];
  return Object.entries(ADVICE).flatMap(([kind, advice]) => {
    const some = gaps.filter(({ gap }) => gap === kind);
    const tools = [...new Set(some.flatMap((gap) => [...gap.tools]))].sort().join(", ");
    const lines = [
      ...gapLines(some, sessions.length, "en"),
      ...(tools ? [`Tools: ${escapeControls(shortened(tools, TOOL_LIST_LENGTH))}`] : []),
    ];
    return some.length > 0 ? [paint("bold", advice), ...indent(lines), ""] : [];
  });
}

function recordLines({ shares, flaws }: RecordSummary): string[] {
  const rows = MEASURE_NAMES.map((name) => {
    const share = shares[name];
    return [name, percentOf(share), `${grouped(share.part)} of ${grouped(share.whole)} ${MEASURES[name].about}`];
  });
  const flagged = mapValues(flaws, (count, name) =>
    count > 0 ? [`${counted(count, "session")}: ${FLAWS[name].about}`] : [],
  );
  return [...columns(rows, [1]), ...Object.values(flagged).flat()];
}

function groupLines({ groups }: Diagnosis): string[] {
  const rows = [...groups].map(([name, { sessions, shares }]) => [
    escapeControls(name),
    grouped(sessions),
    ...Object.values(shares).map(percentOf),
  ]);
  return rows.length > 0 ? ["", ...columns([["group", "sessions", ...MEASURE_NAMES], ...rows], [1, 2, 3, 4, 5])] : [];
}

export function diagnosisLines(paint: Paint, diagnosis: Diagnosis): string[] {
  const { sessions, summary, unlinted } = diagnosis;
  const partial = sessions.filter(({ inspection }) => inspection.verdict === "partial");
  const forced = sessions.some(({ inspection }) => inspection.forced) ? `  ${forcedMark(paint)}` : "";
  return [
    ...partial.flatMap(({ inspection }) => [...inputLines(paint, inspection, "en"), ""]),
    ...ruleLines(paint, diagnosis),
    paint("bold", `The record of ${counted(summary.sessions, "session")}`) + forced,
    ...indent(recordLines(summary)),
    ...(unlinted.length > 0
      ? [`  ${counted(unlinted.length, "input")} could not be read, and none of this covers that.`]
      : []),
    ...groupLines(diagnosis),
  ];
}

function summaryJson({ sessions, shares, flaws }: RecordSummary, unreadable: readonly string[] = []): object {
  const counts = MEASURE_NAMES.flatMap((name) => [
    [MEASURES[name].whole, shares[name].whole],
    [MEASURES[name].part, shares[name].part],
  ]);
  const coverage = mapValues(shares, ({ percent }) => percent);
  return { traces: sessions, ...Object.fromEntries(counts), ...flaws, unreadable, coverage };
}

export function diagnosisJson({ sessions, unlinted, skipped, summary, groups }: Diagnosis): string {
  const traces = sessions.map(({ inspection, group = null, record }) => ({
    ...inputJson(inspection),
    group,
    ...record,
    empty: FLAWS.empty.test(record),
    subagents_missing: Math.max(record.subagent_launches - record.subagent_runs, 0),
    issues: [
      ...[MEASURES.results, MEASURES.arguments]
        .filter(({ part, whole }) => record[part] < record[whole])
        .map(({ part, whole, about }) => `only ${record[part]} of ${record[whole]} ${about}`),
      ...(record.placeholder_turns > 0 ? [`${counted(record.placeholder_turns, "turn")} like a placeholder`] : []),
      ...Object.values(FLAWS).flatMap(({ test, about }) => (test(record) ? about : [])),
    ],
  }));
  const unreadable = unlinted.map((input) => `${input.input}: ${whyNotRead(input).en}`);
  const byGroup = Object.fromEntries([...groups].map(([name, group]) => [name, summaryJson(group)]));
  return `${toJson({ schema_version: 1, summary: summaryJson(summary, unreadable), groups: byGroup, traces, skipped: unlessEmpty(skipped) }, 2)}\n`;
}
