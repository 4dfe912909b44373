import { stringify } from "csv-stringify/sync";
import { shortened } from "../base/words.js";

/** Excel spills what a cell cannot hold, 32,767 characters, into new rows. */
const CELL_LENGTH = 32_000;

/** Excel reads a file as UTF-8 only if it starts with a byte order mark. */
export function csvRow(cells: readonly string[], bom = false): string {
  const fitted = cells.map((cell) => shortened(cell, CELL_LENGTH));
  return stringify([fitted], { bom, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });
}
