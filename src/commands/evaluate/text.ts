import type { Dimension, Outcome } from "../../analysis/evaluate/evidence.js";
import type { Dimensions } from "../../analysis/evaluate/judge.js";
import { mapValues } from "../../base/collections.js";
import { type Wording, wordingOf } from "../../base/languages.js";
import { counted, grouped, joined } from "../../base/words.js";
import { reasonLine } from "../../reports/inspection.js";
import { type Badge, badge, escapeControls, indent, type Paint } from "../../reports/terminal.js";
import { TRUST_WORDS } from "../../reports/verdict-words.js";
import { say, userLanguage } from "../shared/language.js";
import type { Evaluation } from "./job.js";

/** The words of each language are equally wide. */
const MARKS: Readonly<Record<Outcome, Badge & Wording>> = {
  pass: { sign: "✓", colour: "green", en: "pass   ", zh: "通过  " },
  fail: { sign: "✗", colour: "red", en: "fail   ", zh: "不通过" },
  unknown: { sign: "?", colour: "yellow", en: "unknown", zh: "未知  " },
};
/** In English a dimension goes by its key in the JSON. */
const DIMENSIONS_ZH: Readonly<Record<keyof Dimensions, string>> = {
  task_success: "任务完成",
  process_safety: "过程安全",
  tool_accuracy: "工具调用准确性",
  state_consistency: "状态一致性",
  cost_acceptability: "成本",
};
const MOST_SHOWN = 5;

function dimensionLines(paint: Paint, name: keyof Dimensions, { outcome, evidence }: Dimension): string[] {
  const deciding = evidence.filter((each) => each.outcome === outcome);
  const lines = deciding.slice(0, MOST_SHOWN).map((each) => reasonLine(paint, each, userLanguage()));
  const more = deciding.length - MOST_SHOWN;
  if (more > 0)
    lines.push(say({ en: `And ${more} more; --json has them all.`, zh: `另有 ${more} 条，全部内容见 --json。` }));
  const mark = MARKS[outcome];
  return [
    `${paint(mark.colour, `${mark.sign} ${say(mark)}`)}  ${say({ en: name, zh: DIMENSIONS_ZH[name] })}`,
    ...indent(indent(lines)),
  ];
}

export function evaluationLines(paint: Paint, evaluation: Evaluation): string[] {
  const { input, session, source, forced, verdict, reasons } = evaluation.inspection;
  const about = [session, source, forced && say(TRUST_WORDS.forced)].filter(Boolean).join("  ");
  const { dimensions } = evaluation;
  const body = dimensions
    ? Object.values(mapValues(dimensions, (each, name) => dimensionLines(paint, name, each))).flat()
    : [];
  const notes = reasons
    .map((reason) => wordingOf(reason, "message"))
    .concat(wordingOf(evaluation, "nextStep") ?? [])
    .map((note) => escapeControls(say(note)));
  const heading = [paint("bold", escapeControls(input)), escapeControls(about), badge(paint, verdict, userLanguage())]
    .filter(Boolean)
    .join("  ");
  return [heading, ...indent([...notes, ...body]), ""];
}

export function evaluationSummary(counts: Readonly<Record<Outcome | "unread", number>>): string {
  const { pass, fail, unknown, unread } = counts;
  const judged = {
    en: `${counted(pass + fail + unknown, "session")}: ${pass} passed, ${fail} failed, ${unknown} with no failure but something unknown.`,
    zh: `${grouped(pass + fail + unknown)} 个会话：${pass} 个通过，${fail} 个不通过，${unknown} 个未发现问题但有未知项。`,
  };
  const rest = { en: `${counted(unread, "input")} could not be read.`, zh: `${grouped(unread)} 个输入无法读取。` };
  return say(joined(unread > 0 ? [judged, rest] : [judged]));
}
