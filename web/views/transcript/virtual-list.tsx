// A list that draws only the rows near the screen. A row's height is a guess until it has been drawn.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Row } from "./rows.js";

const GUESSED_HEIGHT = 80;
const OVERSCAN = 500;
/** What stays visible above a row that is jumped to. */
const HEADROOM = 70;

/** A request to scroll to a row. Each new object scrolls once. */
export interface Jump {
  readonly row: Row;
}

interface Props {
  readonly rows: readonly Row[];
  readonly jump?: Jump;
  readonly label: string;
  draw(row: Row): ComponentChildren;
  /** Told of the row at the top of the screen. */
  onReach(row: Row): void;
}

/** The last position whose offset is at most `y`. */
function positionAt(offsets: Float64Array, y: number): number {
  let [low, high] = [0, offsets.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((offsets[middle] ?? 0) <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

function fillOffsets(offsets: Float64Array, indices: readonly number[], heights: readonly number[]): Float64Array {
  let offset = 0;
  for (let position = 0; position < indices.length; position++) {
    offset += heights[indices[position] ?? 0] ?? GUESSED_HEIGHT;
    offsets[position + 1] = offset;
  }
  return offsets;
}

/** Notes the heights of the rows that are drawn, and says whether any has changed. */
function measure(drawn: readonly Row[], elements: HTMLCollection, heights: number[]): boolean {
  let changed = false;
  for (const [position, { index }] of drawn.entries()) {
    const height = elements[position]?.getBoundingClientRect().height ?? 0;
    // An array with holes would be slow to add up.
    while (heights.length <= index) heights.push(GUESSED_HEIGHT);
    if (Math.abs(height - (heights[index] ?? 0)) < 0.5) continue;
    heights[index] = height;
    changed = true;
  }
  return changed;
}

export function VirtualList({ rows, jump, label, draw, onReach }: Props): JSX.Element {
  const scroller = useRef<HTMLElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const lastJump = useRef<Jump | undefined>(undefined);
  const scrolled = useRef(false);
  const [heights] = useState<number[]>([]);
  const [, setDrawings] = useState(0);
  const redraw = (): void => setDrawings((count) => count + 1);
  const indices = useMemo(() => rows.map(({ index }) => index), [rows]);
  const offsets = useMemo(() => fillOffsets(new Float64Array(rows.length + 1), indices, heights), [rows]);
  const offsetOf = (position: number): number => offsets[position] ?? 0;

  const target = jump && jump !== lastJump.current ? rows.indexOf(jump.row) : -1;
  const top = target >= 0 ? offsetOf(target) - HEADROOM : (scroller.current?.scrollTop ?? 0);
  const first = positionAt(offsets, top - OVERSCAN);
  const drawn = rows.slice(first, positionAt(offsets, top + innerHeight + OVERSCAN) + 1);

  useLayoutEffect(() => {
    const [view, inner] = [scroller.current, list.current];
    if (!view || !inner) return;
    const changed = measure(drawn, inner.children, heights);
    const { scrollTop, clientHeight } = view;
    if (changed) {
      // The visible rows must not move when the guessed heights above them are corrected.
      const atEnd = scrollTop > 0 && scrollTop + clientHeight >= offsetOf(rows.length) - 1 && scrolled.current;
      const anchor = atEnd ? rows.length : positionAt(offsets, scrollTop);
      const before = offsetOf(anchor);
      fillOffsets(offsets, indices, heights);
      inner.style.paddingTop = `${offsetOf(first)}px`;
      inner.style.height = `${offsetOf(rows.length)}px`;
      if (offsetOf(anchor) !== before) view.scrollTop = scrollTop + offsetOf(anchor) - before;
    }
    scrolled.current = false;
    if (target >= 0) {
      lastJump.current = jump;
      view.scrollTop = offsetOf(target) - HEADROOM;
      inner.children[target - first]?.querySelector(".current")?.scrollIntoView({ block: "nearest" });
    }
    if (changed || target >= 0) redraw();
    const reached = rows[positionAt(offsets, view.scrollTop + HEADROOM + 1)];
    if (reached) onReach(reached);
  });

  useEffect(() => {
    const observer = new ResizeObserver(redraw);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  /** The browser would scroll smoothly to the estimated end, and stop short of the real one. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "End" && event.key !== "Home") return;
    event.preventDefault();
    scroller.current?.scrollTo({ top: event.key === "End" ? offsetOf(rows.length) : 0 });
  }

  function onScroll(): void {
    scrolled.current = true;
    redraw();
  }

  return (
    <section
      class="transcript-rows"
      ref={scroller}
      aria-label={label}
      tabIndex={0}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div ref={list} style={{ paddingTop: `${offsetOf(first)}px`, height: `${offsetOf(rows.length)}px` }}>
        {drawn.map((row) => (
          <div key={row.index} class="slot">
            {draw(row)}
          </div>
        ))}
      </div>
    </section>
  );
}
