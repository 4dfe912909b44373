// The linter's and the gate's findings in one form, each with the row that shows it.

import type { Tier } from "../../../src/analysis/lint/rule.js";
import type { Wording } from "../../../src/base/languages.js";
import type { Model } from "../../../src/model/document.js";
import type { Loc } from "../../../src/model/values.js";
import type { Transcript } from "../../../src/server/api.js";
import type { Outline, Row } from "./rows.js";

export interface Note {
  readonly state: Tier | "fail" | "warn";
  readonly title: Wording;
  readonly text: Wording;
  readonly quote?: string;
  /** How many more findings of its check are not listed. */
  readonly more?: number;
  readonly loc: Loc;
  readonly message?: string;
  readonly parts: readonly string[];
}
type PlacedNote = Note & { readonly row: Row };

const STATE_OF_SEVERITY = { fatal: "fail", warning: "warn" } as const;

const untranslated = (text: string): Wording => ({ en: text, zh: text });

export function notesOf({ lint, quality, checkTitles }: Transcript): Note[] {
  return [
    ...lint.map(({ rule, tier, summary, message, parts, loc }) => {
      return { state: tier, title: untranslated(rule), text: untranslated(summary), message, parts, loc };
    }),
    ...quality.flatMap(({ id, severity, findings, more }) =>
      findings.map(
        ({ message, messageId, quote, loc }, index): Note => ({
          state: STATE_OF_SEVERITY[severity],
          title: checkTitles[id] ?? untranslated(id),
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
export function reportedNotes({ reports }: Model, checkTitles: Transcript["checkTitles"]): Note[] {
  const titles = new Map(Object.entries(checkTitles));
  return reports.flatMap(({ kind: analysis, records }) =>
    records.map(
      ({ kind, label, labelZh = label, evidenceGrade, evidence, severity, message, more, loc }): Note => ({
        state: severity ? STATE_OF_SEVERITY[severity] : evidenceGrade,
        title: titles.get(kind) ?? untranslated(kind),
        text: { en: label, zh: labelZh },
        more,
        message,
        parts: analysis === "quality" ? evidence.slice(0, 1) : evidence,
        loc,
      }),
    ),
  );
}

/** In reading order. A note goes to the call that it cites in its message, else to the message, else to the top. */
export function placeNotes(notes: readonly Note[], { rows, byId }: Outline, model: Model): PlacedNote[] {
  const cited = new Set(notes.flatMap(({ parts }) => parts));
  const owners = new Map<string, string>();
  for (const { messages } of model.trajectories)
    for (const message of messages) for (const { id } of message.parts) if (cited.has(id)) owners.set(id, message.id);
  return notes
    .flatMap((note) => {
      const part = note.parts.findLast((id) => owners.get(id) === note.message);
      const row = byId.get(part ?? note.message ?? "") ?? byId.get(note.parts.at(-1) ?? "") ?? rows[0];
      return row ? { ...note, row } : [];
    })
    .sort((a, b) => a.row.index - b.row.index);
}
