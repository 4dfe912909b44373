import type { Language } from "../base/languages.js";
import type { Loc } from "../model/values.js";

export function rowInWords({ table, row }: Loc, language: Language): string | undefined {
  return table && { en: `${table} row ${row}`, zh: `${table} 表第 ${row} 行` }[language];
}

/** As the reports of findings spell a place: `a.jsonl:3`, or `state.db messages row 7 /content`. */
export function placeInWords(loc: Loc, language: Language = "en"): string {
  const { file, line, pointer } = loc;
  const parts = [line === undefined ? file : `${file}:${line}`, rowInWords(loc, language), pointer];
  return parts.filter(Boolean).join(" ");
}

export const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/** Whether the place is in the input itself, and not in one of its side files. */
export const liesIn = (input: string, { file }: Loc): boolean => `/${withSlashes(input)}`.endsWith(`/${file}`);
