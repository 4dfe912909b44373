// The cells and tables of the terminal's statistics.
import { grouped } from "../../base/words.js";
import { HEADINGS, UNKNOWN_NAME } from "../../reports/stats-headings.js";
import { columns, escapeControls, type Paint } from "../../reports/terminal.js";
import { say } from "../shared/language.js";

/** The JSON has all rows. */
export const SHOWN_ROWS = 20;

export const headings = (...names: readonly (keyof typeof HEADINGS)[]): string[] =>
  names.map((name) => say(HEADINGS[name]));

export const named = (name: string | null): string => (name === null ? say(UNKNOWN_NAME) : escapeControls(name));

/** The first `textColumns` hold names, and the rest numbers, up to a column headed "Why". */
export function section(
  paint: Paint,
  heading: readonly string[],
  rows: readonly string[][],
  textColumns: number,
  limit = Infinity,
): string[] {
  if (rows.length === 0) return [];
  const numeric = [...heading.keys()].slice(textColumns).filter((index) => heading[index] !== say(HEADINGS.why));
  const more =
    rows.length > limit
      ? [
          paint(
            "dim",
            say({
              en: `and ${grouped(rows.length - limit)} more; --json has them all`,
              zh: `另有 ${grouped(rows.length - limit)} 项；--json 中有全部内容`,
            }),
          ),
        ]
      : [];
  return ["", ...columns([heading.map((word) => paint("bold", word)), ...rows.slice(0, limit)], numeric), ...more];
}
