// The cells and tables of the terminal's statistics.
import { grouped } from "../../base/words.js";
import { columns, escapeControls, type Paint } from "../../reports/terminal.js";

/** The JSON has all rows. */
export const SHOWN_ROWS = 20;

export const named = (name: string | null): string => (name === null ? "(unknown)" : escapeControls(name));

/** The first `textColumns` hold names, and the rest numbers, up to a column headed "Why". */
export function section(
  paint: Paint,
  heading: readonly string[],
  rows: readonly string[][],
  textColumns: number,
  limit = Infinity,
): string[] {
  if (rows.length === 0) return [];
  const numeric = [...heading.keys()].slice(textColumns).filter((index) => heading[index] !== "Why");
  const more =
    rows.length > limit ? [paint("dim", `and ${grouped(rows.length - limit)} more; --json has them all`)] : [];
  return ["", ...columns([heading.map((word) => paint("bold", word)), ...rows.slice(0, limit)], numeric), ...more];
}
