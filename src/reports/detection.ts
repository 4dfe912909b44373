// Why a source was chosen, or why none was.
import type { Language, Wording } from "../base/languages.js";
import { counted, grouped } from "../base/words.js";
import type { Inspection } from "../inspect/reading.js";
import type { Shape } from "../inspect/shape.js";
import type { Candidate } from "../match/engine.js";
import { columns, indent, type Style } from "./terminal.js";

const SHOWN_CANDIDATES = 5;

const HEADINGS = {
  candidates: { en: "Candidates", zh: "候选来源" },
  tables: { en: "Tables", zh: "数据表" },
  shape: { en: "Shape", zh: "结构" },
} as const satisfies Record<string, Wording>;

function statusOf({ vetoedBy, refinedBy, reference }: Candidate): Wording | undefined {
  if (vetoedBy) return { en: `ruled out by ${vetoedBy}`, zh: `被 ${vetoedBy} 排除` };
  if (refinedBy) return { en: `yields to ${refinedBy}`, zh: `让位于 ${refinedBy}` };
  return reference ? { en: "no reader", zh: "没有读取器" } : undefined;
}

export function candidateLines({ paint, language }: Style, candidates: readonly Candidate[]): string[] {
  return columns(
    candidates
      .slice(0, SHOWN_CANDIDATES)
      .map((candidate) => [
        candidate.score.toFixed(2),
        `${candidate.source} ${candidate.face}`,
        `${paint("dim", candidate.signals.join(", "))}  ${statusOf(candidate)?.[language] ?? ""}`,
      ]),
  );
}

function shapeLines({ container, records, entries }: Shape, language: Language): string[] {
  if (entries.length === 0) return [];
  if (container === "sqlite")
    return ["", HEADINGS.tables[language], ...indent(entries.map(({ path, types }) => `${path}: ${types.join(", ")}`))];
  const title =
    container === "lines"
      ? { en: `Shape of the first ${counted(records, "line")}`, zh: `前 ${grouped(records)} 行的结构` }
      : HEADINGS.shape;
  return [
    "",
    title[language],
    ...indent(
      columns(
        entries.map(({ path, types, count }) => [path, types.join(" | "), grouped(count)]),
        [2],
      ),
    ),
  ];
}

/** What a refused file came nearest to, and what it holds. */
export function detectionLines(
  style: Style,
  { candidates, shape }: Pick<NonNullable<Inspection["refusal"]>, "candidates" | "shape">,
): string[] {
  const { language } = style;
  const ranking =
    candidates.length > 0 ? ["", HEADINGS.candidates[language], ...indent(candidateLines(style, candidates))] : [];
  return [...ranking, ...(shape ? shapeLines(shape, language) : [])];
}
