// The reader's place, which the address holds: a match, else a finding, else a line of the input, else a message.
import { useMemo } from "preact/hooks";
import type { Model } from "../../../src/model/document.js";
import { type Query, setParameters, useParameter } from "../../ui/address.js";
import { notesWithin, type PlacedNote } from "./findings.js";
import { anchorFinder } from "./gaps.js";
import type { Passages } from "./passages.js";
import type { Outline, Row } from "./rows.js";
import { type Hit, queryOf, type Search, search } from "./search.js";

const NOWHERE = { match: undefined, finding: undefined, line: undefined, file: undefined };

/** Puts a place into the address instead of the one that is there. The search and the filter stay. */
export function goTo(place: Query): void {
  setParameters({ ...NOWHERE, ...place });
}

interface Given {
  readonly model: Model;
  readonly outline: Outline;
  readonly passages: Passages;
  readonly placed: readonly PlacedNote[];
  readonly message?: string;
}

export interface ReadingPlace extends Search {
  readonly find: string;
  readonly only?: string;
  readonly hits: readonly Hit[];
  /** The findings that the filter leaves. */
  readonly notes: readonly PlacedNote[];
  readonly note?: PlacedNote;
  /** The row of the line or the message that the address names. */
  readonly marked?: Row;
}

/** The mark of that line, or else the message that it belongs to or comes before. */
function rowAtLine(
  { model, outline }: Given,
  line: number,
  file = model.trajectories[0]?.loc.file ?? "",
): Row | undefined {
  const gap = outline.rows.find(
    (row) => row.kind === "gap" && row.gap.locs.some((loc) => loc.line === line && loc.file === file),
  );
  const own = outline.rows.find(
    (row) =>
      row.kind === "part" &&
      [row.part, ...row.results].some((part) => part?.loc.line === line && part.loc.file === file),
  );
  if (gap ?? own) return gap ?? own;
  const anchor = anchorFinder(model)({ file, line });
  return outline.byId.get((anchor && "messages" in anchor ? anchor.messages.at(-1) : anchor)?.id ?? "");
}

export function usePlace(given: Given): ReadingPlace {
  const { outline, passages, placed, message } = given;
  const [[find = ""], [match], [asked], [finding], [line], [file]] = [
    useParameter("find"),
    useParameter("match"),
    useParameter("only"),
    useParameter("finding"),
    useParameter("line"),
    useParameter("file"),
  ];
  const query = useMemo(() => queryOf(find), [find]);
  const hits = useMemo(() => (query ? search(outline, passages, query) : []), [query, outline]);
  // A filter that names nothing here would hide every finding.
  const only = useMemo(() => (notesWithin(placed, asked).length > 0 ? asked : undefined), [placed, asked]);
  const notes = useMemo(() => notesWithin(placed, only), [placed, only]);
  const atLine = useMemo(() => (Number(line) > 0 ? rowAtLine(given, Number(line), file) : undefined), [line, file]);
  return {
    find,
    only,
    query,
    hits,
    hit: hits[Number(match) - 1],
    notes,
    note: notes[Number(finding) - 1],
    marked: atLine ?? outline.byId.get(message ?? ""),
  };
}
