// The cells under a heading such as `password`, in a table of Markdown or of a database's client.
import type { Finder, Secret } from "./kinds.js";
import { isSecretValue } from "./values.js";

/** The groups are the cells before the heading, and the rows below. */
const HEADING =
  /(?<=(?:^|\n)((?:[^\n|]{0,64}\|){1,16}) {0,64})(?:password|密码) {0,64}(?:\|[^\n]{0,512})?\r?\n((?:[^\n|+]{0,64}[|+][^\n]{0,1024}\n?){1,1000})/iy;

function addColumn(text: string, at: number, found: Secret[]): number | undefined {
  HEADING.lastIndex = at;
  const table = HEADING.exec(text);
  if (!table) return undefined;
  const { 1: before = "", 2: rows = "" } = table;
  const column = before.split("|").length - 1;
  let offset = HEADING.lastIndex - rows.length;
  for (const row of rows.split("\n")) {
    const cells = row.split("|");
    const cell = cells[column] ?? "";
    const value = cell.trim().replace(/^`|`$/g, "");
    const start = offset + cells.slice(0, column).join("|").length + 1 + cell.indexOf(value);
    if (isSecretValue(value, "mixed")) found.push({ kind: "assignment", start, end: start + value.length });
    offset += row.length + 1;
  }
  return offset - 1;
}

export const tables: Finder = { keywords: ["password", "密码"], add: addColumn };
