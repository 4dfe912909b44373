// The reader's place, which the address holds: a match, else a finding, else a line or a gap, else a message.
import { useMemo } from "preact/hooks";
import type { Model } from "../../../src/model/document.js";
import type { Part } from "../../../src/model/metamodel.js";
import { type Query, setParameters, useParameter } from "../../ui/address.js";
import { notesWithin, type PlacedNote } from "./findings.js";
import { anchorFinder } from "./gaps.js";
import type { Passages } from "./passages.js";
import { type Outline, type Row, recordOf } from "./rows.js";
import { type Hit, queryOf, type Search, search } from "./search.js";

const NOWHERE = { match: undefined, finding: undefined, line: undefined, gap: undefined };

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
  /** The row of the line, gap or message that the address names. */
  readonly marked?: Row;
}

/** The mark of that line of the input, or else the message that it belongs to or comes before. */
function rowAtLine({ model, outline }: Given, line: number): Row | undefined {
  const start = model.trajectories[0]?.loc;
  const loc = { file: start?.file ?? "", line };
  const gap = outline.gaps.get(recordOf(loc));
  // Findings about the whole session name its first line, and stand at the top.
  if (gap || line === start?.line) return gap;
  const isThere = (part: Part | undefined): boolean => part?.loc.line === line && part.loc.file === loc.file;
  const own = outline.rows.find((row) => row.kind === "part" && [row.part, ...row.results].some(isThere));
  if (own) return own;
  const anchor = anchorFinder(model)(loc);
  return outline.byId.get((anchor && "messages" in anchor ? anchor.messages.at(-1) : anchor)?.id ?? "");
}

export function usePlace(given: Given): ReadingPlace {
  const { outline, passages, placed, message } = given;
  const [[find = ""], [match], [asked], [finding], [line], [gap = ""]] = [
    useParameter("find"),
    useParameter("match"),
    useParameter("only"),
    useParameter("finding"),
    useParameter("line"),
    useParameter("gap"),
  ];
  const query = useMemo(() => queryOf(find), [find]);
  const hits = useMemo(() => (query ? search(outline, passages, query) : []), [query, outline]);
  // A filter that names nothing here would hide every finding.
  const only = useMemo(() => (notesWithin(placed, asked).length > 0 ? asked : undefined), [placed, asked]);
  const notes = useMemo(() => notesWithin(placed, only), [placed, only]);
  const atLine = useMemo(() => (Number(line) > 0 ? rowAtLine(given, Number(line)) : undefined), [line]);
  return {
    find,
    only,
    query,
    hits,
    hit: hits[Number(match) - 1],
    notes,
    note: notes[Number(finding) - 1],
    marked: atLine ?? outline.gaps.get(gap) ?? outline.byId.get(message ?? ""),
  };
}
