// Why a source was chosen, or why none was.
import { counted, grouped } from "../base/words.js";
import type { Inspection } from "../inspect/reading.js";
import type { Shape } from "../inspect/shape.js";
import type { Candidate } from "../match/engine.js";
import { columns, indent, type Paint } from "./terminal.js";

const SHOWN_CANDIDATES = 5;

function statusOf({ vetoedBy, refinedBy, reference }: Candidate): string {
  if (vetoedBy) return `ruled out by ${vetoedBy}`;
  if (refinedBy) return `yields to ${refinedBy}`;
  return reference ? "no reader" : "";
}

export function candidateLines(paint: Paint, candidates: readonly Candidate[]): string[] {
  return columns(
    candidates
      .slice(0, SHOWN_CANDIDATES)
      .map((candidate) => [
        candidate.score.toFixed(2),
        `${candidate.source} ${candidate.face}`,
        `${paint("dim", candidate.signals.join(", "))}  ${statusOf(candidate)}`,
      ]),
  );
}

function shapeLines({ container, records, entries }: Shape): string[] {
  if (entries.length === 0) return [];
  if (container === "sqlite")
    return ["", "Tables", ...indent(entries.map(({ path, types }) => `${path}: ${types.join(", ")}`))];
  const title = container === "lines" ? `Shape of the first ${counted(records, "line")}` : "Shape";
  return [
    "",
    title,
    ...indent(
      columns(
        entries.map(({ path, types, count }) => [path, types.join(" | "), grouped(count)]),
        [2],
      ),
    ),
  ];
}

export function refusalLines(
  paint: Paint,
  { nextStep, candidates, shape }: NonNullable<Inspection["refusal"]>,
): string[] {
  const ranking = candidates.length > 0 ? ["", "Candidates", ...indent(candidateLines(paint, candidates))] : [];
  return [nextStep, ...ranking, ...(shape ? shapeLines(shape) : [])];
}
