// A diagnosis for a terminal, and as JSON under TraceLint's keys.

import type { Gap } from "../../analysis/lint/rule.js";
import { mapValues, unlessEmpty } from "../../base/collections.js";
import { toJson } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { counted, grouped, shortened } from "../../base/words.js";
import { gapLines, inputJson, inputLines, whyNotRead } from "../../reports/lint.js";
import { columns, escapeControls, forcedMark, indent, type Paint } from "../../reports/terminal.js";
import { say, userLanguage } from "../shared/language.js";
import type { Diagnosis } from "./index.js";
import { FLAWS, MEASURES, type Measure } from "./record-quality.js";
import type { RecordSummary, Share } from "./record-summary.js";

const ADVICE: Readonly<Record<Gap, Wording>> = {
  needs_contract: {
    en: "A tools.json would let these run. `trajkit init PATH` drafts one; pass it with --tools.",
    zh: "有了 tools.json，以下规则才能运行。可用 `trajkit init PATH` 起草，再用 --tools 指定。",
  },
  not_recorded: {
    en: "The logs lack what these need. Only recording more can help.",
    zh: "日志缺少以下规则所需的内容，只有记录得更全才能解决。",
  },
  not_applicable: { en: "These had nothing to check.", zh: "以下规则没有可检查的内容。" },
};

const TOOL_LIST_LENGTH = 200;
const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];

const percentOf = ({ percent }: Share): string => (percent === null ? "n/a" : `${percent.toFixed(1)}%`);

function ruleLines(paint: Paint, { gaps, sessions }: Diagnosis): string[] {
  if (gaps.length === 0)
    return [say({ en: "Every rule could check every session.", zh: "每条规则都能检查每个会话。" }), ""];
  return Object.entries(ADVICE).flatMap(([kind, advice]) => {
    const some = gaps.filter(({ gap }) => gap === kind);
    const tools = [...new Set(some.flatMap((gap) => [...gap.tools]))].sort().join(", ");
    const lines = [
      ...gapLines(some, sessions.length, userLanguage()),
      ...(tools
        ? [
            say({
              en: `Tools: ${escapeControls(shortened(tools, TOOL_LIST_LENGTH))}`,
              zh: `工具：${escapeControls(shortened(tools, TOOL_LIST_LENGTH))}`,
            }),
          ]
        : []),
    ];
    return some.length > 0 ? [paint("bold", say(advice)), ...indent(lines), ""] : [];
  });
}

function recordLines({ shares, flaws }: RecordSummary): string[] {
  const rows = MEASURE_NAMES.map((name) => {
    const share = shares[name];
    return [
      name,
      percentOf(share),
      say({
        en: `${grouped(share.part)} of ${grouped(share.whole)} ${MEASURES[name].about.en}`,
        zh: `${grouped(share.part)}/${grouped(share.whole)} ${MEASURES[name].about.zh}`,
      }),
    ];
  });
  const flagged = mapValues(flaws, (count, name) =>
    count > 0
      ? [
          say({
            en: `${counted(count, "session")}: ${FLAWS[name].about.en}`,
            zh: `${grouped(count)} 个会话：${FLAWS[name].about.zh}`,
          }),
        ]
      : [],
  );
  return [...columns(rows, [1]), ...Object.values(flagged).flat()];
}

function groupLines({ groups }: Diagnosis): string[] {
  const rows = [...groups].map(([name, { sessions, shares }]) => [
    escapeControls(name),
    grouped(sessions),
    ...Object.values(shares).map(percentOf),
  ]);
  return rows.length > 0
    ? [
        "",
        ...columns(
          [[say({ en: "group", zh: "分组" }), say({ en: "sessions", zh: "会话数" }), ...MEASURE_NAMES], ...rows],
          [1, 2, 3, 4, 5],
        ),
      ]
    : [];
}

export function diagnosisLines(paint: Paint, diagnosis: Diagnosis): string[] {
  const { sessions, summary, unlinted } = diagnosis;
  const partial = sessions.filter(({ inspection }) => inspection.verdict === "partial");
  const forced = sessions.some(({ inspection }) => inspection.forced) ? `  ${forcedMark(paint, userLanguage())}` : "";
  return [
    ...partial.flatMap(({ inspection }) => [...inputLines(paint, inspection, userLanguage()), ""]),
    ...ruleLines(paint, diagnosis),
    paint(
      "bold",
      say({
        en: `The record of ${counted(summary.sessions, "session")}`,
        zh: `${grouped(summary.sessions)} 个会话的记录情况`,
      }),
    ) + forced,
    ...indent(recordLines(summary)),
    ...(unlinted.length > 0
      ? [
          say({
            en: `  ${counted(unlinted.length, "input")} could not be read, and none of this covers that.`,
            zh: `  有 ${grouped(unlinted.length)} 个输入无法读取，不在以上统计之内。`,
          }),
        ]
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
        .map(({ part, whole, about }) => `only ${record[part]} of ${record[whole]} ${about.en}`),
      ...(record.placeholder_turns > 0 ? [`${counted(record.placeholder_turns, "turn")} like a placeholder`] : []),
      ...Object.values(FLAWS).flatMap(({ test, about }) => (test(record) ? about.en : [])),
    ],
  }));
  const unreadable = unlinted.map((input) => `${input.input}: ${whyNotRead(input).en}`);
  const byGroup = Object.fromEntries([...groups].map(([name, group]) => [name, summaryJson(group)]));
  return `${toJson({ schema_version: 1, summary: summaryJson(summary, unreadable), groups: byGroup, traces, skipped: unlessEmpty(skipped) }, 2)}\n`;
}
