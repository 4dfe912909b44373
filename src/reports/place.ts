import type { Loc } from "../model/values.js";

/** As the reports of findings spell a place: `a.jsonl:3`, or `state.db messages row 7 /content`. */
export function placeInWords({ file, line, pointer, table, row }: Loc): string {
  const parts = [line === undefined ? file : `${file}:${line}`, table && `${table} row ${row}`, pointer];
  return parts.filter(Boolean).join(" ");
}

export const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/** Whether the place is in the input itself, and not in one of its side files. */
export const liesIn = (input: string, { file }: Loc): boolean => `/${withSlashes(input)}`.endsWith(`/${file}`);
