// The linter's and the gate's findings in one form, each with the row that shows it.
import type { Tier } from "../../../src/analysis/lint/rule.js";
import type { Wording } from "../../../src/base/languages.js";
import type { Model } from "../../../src/model/document.js";
import type { Loc } from "../../../src/model/values.js";
import type { Transcript } from "../../../src/server/api.js";
import { type Outline, type Row, recordOf } from "./rows.js";

export interface Note {
  readonly analysis: Model["reports"][number]["kind"];
  /** The id of its rule or check. */
  readonly id: string;
  readonly state: Tier | "fail" | "warn";
  readonly text: Wording;
  readonly quote?: string;
  /** How many more findings of its check are not listed. */
  readonly more?: number;
  readonly loc: Loc;
  readonly message?: string;
  readonly parts: readonly string[];
}
export type PlacedNote = Note & { readonly row: Row };

const STATE_OF_SEVERITY = { fatal: "fail", warning: "warn" } as const;

export function notesOf(lint: Transcript["lint"], quality: Transcript["quality"]): Note[] {
  return [
    ...lint.map(({ rule, tier, summary, summaryZh, message, parts, loc }): Note => {
      return { analysis: "lint", id: rule, state: tier, text: { en: summary, zh: summaryZh }, message, parts, loc };
    }),
    ...quality.flatMap(({ id, severity, findings, more }) =>
      findings.map(
        ({ message, messageId, quote, loc }, index): Note => ({
          analysis: "quality",
          id,
          state: STATE_OF_SEVERITY[severity],
          text: message,
          quote,
          more: index === findings.length - 1 ? more : undefined,
          message: messageId,
          parts: [],
          loc,
        }),
      ),
    ),
  ];
}

/** The same from a model's own reports, which are all that an exported page has. */
export function reportedNotes({ reports }: Model): Note[] {
  return reports.flatMap(({ kind: analysis, records }) =>
    records.map(
      ({ kind, label, labelZh = label, evidenceGrade, evidence, severity, message, more, loc }): Note => ({
        analysis,
        id: kind,
        state: severity ? STATE_OF_SEVERITY[severity] : evidenceGrade,
        text: { en: label, zh: labelZh },
        more,
        message,
        parts: analysis === "quality" ? [] : evidence,
        loc,
      }),
    ),
  );
}

/** The call that it cites in its message, else the part at its place, else the message, else the gap at its place. */
function rowOf({ parts, message, loc }: Note, { byId, owners, gaps }: Outline): Row | undefined {
  const cited = parts.findLast((id) => owners.get(id)?.id === message);
  if (cited !== undefined) return byId.get(cited);
  const row = byId.get(message ?? parts.at(-1) ?? "");
  if (row?.kind !== "part") return gaps.get(recordOf(loc));
  const own = [row.part, ...row.results].map((part) => owners.get(part?.id ?? "")).find((each) => each?.id === message);
  const part = own?.parts.find((each) => each.loc.pointer === loc.pointer && each.loc.line === loc.line);
  return byId.get(part?.id ?? "") ?? row;
}

/** In reading order. What concerns the whole session goes to the top. */
export function placeNotes(notes: readonly Note[], outline: Outline): PlacedNote[] {
  return notes
    .flatMap((note) => {
      const row = rowOf(note, outline) ?? outline.rows[0];
      return row ? { ...note, row } : [];
    })
    .sort((a, b) => a.row.index - b.row.index);
}

/** `only` is an analysis, or the id of a rule or a check. */
export function notesWithin(notes: readonly PlacedNote[], only: string | undefined): readonly PlacedNote[] {
  return only ? notes.filter(({ analysis, id }) => analysis === only || id === only) : notes;
}
