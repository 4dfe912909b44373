// An inspection as a person reads it: the verdict, its reasons and the next steps first, then counts and grades.
import { type Language, wordingOf } from "../base/languages.js";
import { grouped } from "../base/words.js";
import type { Inspection } from "../inspect/reading.js";
import type { Reason } from "../inspect/verdict.js";
import { VERDICTS, type Verdict } from "../model/values.js";
import { detectionLines } from "./detection.js";
import { describeWork, detailLines } from "./inspection-details.js";
import { badge, escapeControls, forcedMark, indent, type Paint, placedLine, type Style } from "./terminal.js";
import { nextStepsOf } from "./verdict-words.js";

export function reasonLine(
  paint: Paint,
  reason: Pick<Reason, "message" | "messageZh" | "loc">,
  language: Language,
): string {
  return placedLine(paint, wordingOf(reason, "message")[language], reason.loc);
}

/** The verdict, the input, and what it was read as. */
function headline({ paint, language }: Style, inspection: Inspection, withSession = false): string {
  const { verdict, input, session, source, face, producerVersion, forced } = inspection;
  const cells = [
    badge(paint, verdict, language),
    paint("bold", escapeControls(input)),
    withSession && session && escapeControls(session),
    source && escapeControls([source, face, producerVersion].filter(Boolean).join(" ")),
    forced && forcedMark(paint, language),
  ];
  return cells.filter(Boolean).join("  ");
}

function reasonsAndSteps({ paint, language }: Style, inspection: Pick<Inspection, "reasons" | "refusal">): string[] {
  return [
    ...inspection.reasons.map((reason) => reasonLine(paint, reason, language)),
    ...nextStepsOf(inspection).map((step) => escapeControls(step[language])),
  ];
}

export function inspectionInFull(style: Style, inspection: Inspection): string[] {
  const { refusal } = inspection;
  const details = refusal ? detectionLines(style, refusal) : ["", ...detailLines(style, inspection)];
  return [headline(style, inspection), ...indent([...reasonsAndSteps(style, inspection), ...details])];
}

/** For one session among many: a line, and all that is wrong with it. `withSession` is for a file that holds several. */
export function inspectionInBrief(style: Style, inspection: Inspection, withSession = false): string[] {
  const { verdict, counts, reasons, refusal } = inspection;
  const isRead = counts && (verdict === "ok" || verdict === "partial");
  const work = isRead ? `  ${style.paint("dim", describeWork(counts)[style.language])}` : "";
  const faults = reasonsAndSteps(style, { reasons: verdict === "ok" ? [] : reasons, refusal });
  return [headline(style, inspection, withSession) + work, ...indent(faults)];
}

export function tallyLine({ paint, language }: Style, tally: Readonly<Record<Verdict, number>>): string {
  return VERDICTS.filter((verdict) => tally[verdict] > 0)
    .map((verdict) => `${badge(paint, verdict, language)} ${grouped(tally[verdict])}`)
    .join("   ");
}
