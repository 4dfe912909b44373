import type { ComponentChildren, JSX } from "preact";
import type { ReaderState } from "./reader.js";
import type { Row } from "./rows.js";

interface Props {
  readonly row: Row;
  readonly reader: ReaderState;
  readonly label: string;
  readonly children: ComponentChildren;
}

/** The button that opens and closes a row. Its children say what is inside. */
export function Fold({ row, reader, label, children }: Props): JSX.Element {
  const open = reader.opened.has(row);
  return (
    <button type="button" class={`quiet fold ${row.kind}`} aria-expanded={open} onClick={() => reader.toggle(row)}>
      <span aria-hidden="true">{open ? "▾" : "▸"}</span>
      <b>{label}</b>
      <span class="clip">{children}</span>
    </button>
  );
}
