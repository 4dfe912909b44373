// The view itself. It needs no server, so an exported page shows the same.
import "./transcript.css";
import "./rows.css";
import "./text.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { groupBy } from "../../../src/base/collections.js";
import type { Reason } from "../../../src/inspect/verdict.js";
import type { Loc } from "../../../src/model/values.js";
import type { ExportedPage } from "../../../src/writers/transcript/exported-page.js";
import type { Query } from "../../ui/address.js";
import { Badge } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { barsOf } from "./bars.js";
import { type Note, placeNotes } from "./findings.js";
import { describeCalls, joinFacts } from "./format.js";
import { Passages } from "./passages.js";
import type { Openable, ReaderState } from "./reader.js";
import { groupsOf, outlineOf, type Row, recordOf, shownRows } from "./rows.js";
import { rememberedRow, useRememberedRow } from "./scroll-memory.js";
import { Timeline } from "./timeline.js";
import { Toolbar } from "./toolbar.js";
import { TranscriptRow } from "./transcript-row.js";
import { goTo, usePlace } from "./use-place.js";
import { Gate } from "./verdict.js";
import { type Jump, VirtualList } from "./virtual-list.js";

/** The model must not change: give the component a new key for another. */
interface Props extends ExportedPage {
  readonly notes: readonly Note[];
  readonly reasons: readonly Reason[];
  /** The id of the message that the address names. */
  readonly message?: string;
  hrefOf(message: string, parameters: Query): string;
  /** Further controls for the toolbar. */
  readonly children?: ComponentChildren;
}

export function Conversation(props: Props): JSX.Element {
  const { model, calls, callCounts, explanations, gate, notes, reasons, message, hrefOf, children } = props;
  const outline = useMemo(() => outlineOf(model), [model]);
  const passages = useMemo(() => new Passages(outline, calls), [outline]);
  const placed = useMemo(() => placeNotes(notes, outline), [notes, outline]);
  const place = usePlace({ model, outline, passages, placed, message });
  const { find, only, query, hit, note, marked } = place;
  const notesByRow = useMemo(() => groupBy(place.notes, ({ row }) => row), [place.notes]);
  const inside = useMemo(() => {
    const flagged = [...place.notes.map(({ row }) => row), ...new Set(outline.gaps.values())];
    return groupBy(flagged.flatMap(groupsOf), (group) => group);
  }, [place.notes]);
  const bars = useMemo(() => barsOf(model.trajectories[0]?.messages ?? []), [model]);
  const failed = useMemo(() => [...new Set(notes.flatMap(({ state, id }) => (state === "fail" ? id : [])))], [notes]);
  const [opened, setOpened] = useState<ReadonlySet<Openable>>(new Set());
  const rows = useMemo(() => shownRows(outline.rows, opened), [outline, opened]);
  const [jump, setJump] = useState<Jump>();
  const [steps, setSteps] = useState(0);
  const [reached, setReached] = useState(0);

  function show(row: Row | undefined, unfold = false): void {
    if (!row) return;
    const wanted = [...groupsOf(row), ...(unfold ? [row] : [])];
    setOpened((before) => (wanted.every((each) => before.has(each)) ? before : new Set([...before, ...wanted])));
    setJump({ row });
  }

  function toggle(target: Openable): void {
    const next = new Set(opened);
    if (!next.delete(target)) next.add(target);
    setOpened(next);
  }

  function goToGap(loc: Loc): void {
    goTo({ gap: recordOf(loc) });
    show(outline.gaps.get(recordOf(loc)));
  }

  useRememberedRow(reached);
  // The address wins over the remembered row. Clearing the search or changing the filter leaves the screen where it is.
  useLayoutEffect(() => show(outline.rows[rememberedRow() ?? -1]), []);
  useLayoutEffect(() => show(hit || note ? undefined : marked, true), [marked]);
  useLayoutEffect(() => show((hit ?? note)?.row, hit !== undefined), [hit, note, steps]);

  const linkTo: ReaderState["linkTo"] = ({ id }) => hrefOf(id, { find, only });
  const reader = { outline, passages, explanations, reasons, opened, query, hit, note, toggle, linkTo, goToGap };
  const barRow = (position: number): Row | undefined => outline.byId.get(bars[position]?.message ?? "");
  const barAt = (index: number): number => bars.findLastIndex((_, position) => (barRow(position)?.index ?? 0) <= index);
  const isMarked = (row: Row): boolean =>
    row === marked || (row.kind === "part" && row.message.id === message && marked === outline.byId.get(message));
  return (
    <div class="transcript">
      <Toolbar place={place} placed={placed} explanations={explanations} onStep={() => setSteps(steps + 1)}>
        {children}
      </Toolbar>
      <div class="facts">
        {model.provenance.verdict === "partial" && (
          <button type="button" class="more" onClick={() => show(outline.rows[0])}>
            <Badge state="partial" /> {t({ en: "See why", zh: "查看原因" })}
          </button>
        )}
        {gate && <Gate gate={gate} faults={failed.map((id) => (explanations[id] ? t(explanations[id].name) : id))} />}
        <span class="muted">{joinFacts(...describeCalls(callCounts).map(t))}</span>
      </div>
      <Timeline bars={bars} reached={Math.max(0, barAt(reached))} onChoose={(position) => show(barRow(position))} />
      <VirtualList
        rows={rows}
        jump={jump}
        label={t({ en: "Messages", zh: "消息" })}
        onReach={({ index }) => setReached(index)}
        draw={(row) => (
          <TranscriptRow
            row={row}
            reader={reader}
            marked={isMarked(row)}
            notes={notesByRow.get(row)}
            flagged={inside.get(row)?.length}
          />
        )}
      />
    </div>
  );
}
