import type { Dimension, Outcome } from "../../analysis/evaluate/evidence.js";
import { counted } from "../../base/words.js";
import { reasonLine } from "../../reports/inspection.js";
import { type Badge, badge, escapeControls, indent, type Paint } from "../../reports/terminal.js";
import type { Evaluation } from "./job.js";

const MARKS: Readonly<Record<Outcome, Badge>> = {
  pass: { sign: "✓", colour: "green" },
  fail: { sign: "✗", colour: "red" },
  unknown: { sign: "?", colour: "yellow" },
};
const MOST_SHOWN = 5;

function dimensionLines(paint: Paint, name: string, { outcome, evidence }: Dimension): string[] {
  const deciding = evidence.filter((each) => each.outcome === outcome);
  const lines = deciding.slice(0, MOST_SHOWN).map((each) => reasonLine(paint, each));
  if (deciding.length > MOST_SHOWN) lines.push(`And ${deciding.length - MOST_SHOWN} more; --json has them all.`);
  const { sign, colour } = MARKS[outcome];
  return [`${paint(colour, `${sign} ${outcome.padEnd(7)}`)}  ${name}`, ...indent(indent(lines))];
}

export function evaluationLines(paint: Paint, evaluation: Evaluation): string[] {
  const { input, session, source, forced, verdict, reasons } = evaluation.inspection;
  const about = [session, source, forced && "FORCED"].filter(Boolean).join("  ");
  const body = Object.entries(evaluation.dimensions ?? {}).flatMap(([name, each]) => dimensionLines(paint, name, each));
  const notes = [...reasons.map(({ message }) => message), evaluation.nextStep ?? []].flat().map(escapeControls);
  const heading = [paint("bold", escapeControls(input)), escapeControls(about), badge(paint, verdict)]
    .filter(Boolean)
    .join("  ");
  return [heading, ...indent([...notes, ...body]), ""];
}

export function evaluationSummary(counts: Readonly<Record<Outcome | "unread", number>>): string {
  const { pass, fail, unknown, unread } = counts;
  const rest = unread > 0 ? ` ${counted(unread, "input")} could not be read.` : "";
  return `${counted(pass + fail + unknown, "session")}: ${pass} passed, ${fail} failed, ${unknown} with no failure but something unknown.${rest}`;
}
