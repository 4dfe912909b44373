// The view itself. It needs no server, so an exported page shows the same.
import "./transcript.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { groupBy } from "../../../src/base/collections.js";
import { counted, grouped } from "../../../src/base/words.js";
import type { Model } from "../../../src/model/document.js";
import type { Part } from "../../../src/model/metamodel.js";
import { t } from "../../ui/preferences.js";
import { barsOf } from "./bars.js";
import { type Note, placeNotes } from "./findings.js";
import type { ReaderState } from "./reader.js";
import { groupsOf, outlineOf, type Row, shownRows } from "./rows.js";
import { Stepper, stepped } from "./stepper.js";
import { type Hit, MOST_HITS, patternOf, search } from "./texts.js";
import { Timeline } from "./timeline.js";
import { TranscriptRow } from "./transcript-row.js";
import { type Jump, VirtualList } from "./virtual-list.js";

const TYPING_PAUSE_MS = 150;

interface Props {
  /** It must not change: give the component a new key for another model. */
  readonly model: Model;
  readonly notes: readonly Note[];
  /** The id of the message to scroll to and mark. */
  readonly message?: string;
  /** Further controls for the toolbar. */
  readonly children?: ComponentChildren;
}

interface SearchState {
  readonly query: string;
  readonly pattern?: RegExp;
  readonly hits: readonly Hit[];
  readonly at: number;
}

function hitStatus({ query, hits, at }: SearchState): string {
  if (hits.length === 0) return query && t({ en: "No matches", zh: "没有匹配" });
  return `${grouped(at + 1)} / ${grouped(hits.length)}${hits.length === MOST_HITS ? "+" : ""}`;
}

function noteStatus(at: number, count: number): string {
  const total = t({ en: counted(count, "finding"), zh: `${grouped(count)} 个问题` });
  return at < 0 ? total : `${grouped(at + 1)} / ${total}`;
}

export function Conversation({ model, notes, message, children }: Props): JSX.Element {
  const outline = useMemo(() => outlineOf(model), [model]);
  const placed = useMemo(() => placeNotes(notes, outline, model), [notes, outline]);
  const notesByRow = useMemo(() => groupBy(placed, ({ row }) => row), [placed]);
  const bars = useMemo(() => barsOf(model.trajectories[0]?.messages ?? []), [model]);
  const [opened, setOpened] = useState<ReadonlySet<Row | Part>>(new Set());
  const rows = useMemo(() => shownRows(outline.rows, opened), [outline, opened]);
  const [jump, setJump] = useState<Jump>();
  const [reached, setReached] = useState(0);
  const [noteAt, setNoteAt] = useState(-1);
  const [typed, setTyped] = useState("");
  const [found, setFound] = useState<SearchState>({ query: "", hits: [], at: 0 });
  const { query, pattern, hits } = found;

  function show(row: Row | undefined, unfold = false): void {
    if (!row) return;
    setOpened((before) => new Set([...before, ...groupsOf(row), ...(unfold ? [row] : [])]));
    setJump({ row });
  }

  function toggle(target: Row | Part): void {
    const next = new Set(opened);
    if (!next.delete(target)) next.add(target);
    // Closing a long text would otherwise leave the screen far below it.
    else if ("partType" in target) show(outline.byId.get(target.id));
    setOpened(next);
  }

  function goToHit(next: SearchState): void {
    setFound(next);
    show(next.hits[next.at]?.row, true);
  }

  function find(): void {
    const wanted = patternOf(typed);
    goToHit({ query: typed, pattern: wanted, hits: wanted ? search(outline.rows, wanted) : [], at: 0 });
  }

  function stepHit(step: 1 | -1): void {
    if (typed !== query) find();
    else if (hits.length > 0) goToHit({ ...found, at: stepped(found.at, step, hits.length) });
  }

  function stepNote(step: 1 | -1): void {
    const at = stepped(noteAt, step, placed.length);
    setNoteAt(at);
    show(placed[at]?.row);
  }

  useLayoutEffect(() => show(outline.byId.get(message ?? ""), true), [message]);
  useEffect(() => {
    const timer = typed === query ? undefined : setTimeout(find, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, query]);

  const reader: ReaderState = { opened, toggle, query, pattern, hit: hits[found.at] };
  const barRow = (position: number): Row | undefined => outline.byId.get(bars[position]?.message ?? "");
  const onReach = ({ index }: Row): void =>
    setReached(
      Math.max(
        0,
        bars.findLastIndex((_, position) => (barRow(position)?.index ?? 0) <= index),
      ),
    );
  const markedRow = outline.byId.get(message ?? "");
  const isMarked = (row: Row): boolean => row === markedRow || (row.kind === "part" && row.message.id === message);
  const searchLabel = t({ en: "Search the transcript", zh: "搜索对话" });
  return (
    <div class="transcript">
      <div class="row no-print">
        <input
          type="search"
          aria-label={searchLabel}
          placeholder={searchLabel}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && stepHit(event.shiftKey ? -1 : 1)}
        />
        <Stepper
          noun={{ en: "match", zh: "匹配" }}
          status={hitStatus(found)}
          disabled={hits.length === 0}
          onStep={stepHit}
        />
        <span class="grow" />
        <Stepper
          noun={{ en: "finding", zh: "问题" }}
          status={noteStatus(noteAt, placed.length)}
          disabled={placed.length === 0}
          onStep={stepNote}
        />
        {children}
      </div>
      <Timeline bars={bars} reached={reached} onChoose={(position) => show(barRow(position))} />
      <VirtualList
        rows={rows}
        jump={jump}
        label={t({ en: "Messages", zh: "消息" })}
        onReach={onReach}
        draw={(row) => (
          <TranscriptRow
            row={row}
            reader={reader}
            marked={isMarked(row)}
            notes={notesByRow.get(row)}
            currentNote={placed[noteAt]}
          />
        )}
      />
    </div>
  );
}
