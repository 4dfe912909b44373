// The text that a part shows, and the search through it.

import { getOrCreate } from "../../../src/base/collections.js";
import { isObject } from "../../../src/base/json.js";
import { stringifyJson } from "../../../src/base/long-integers.js";
import { literalPattern } from "../../../src/base/words.js";
import type { Part } from "../../../src/model/metamodel.js";
import type { Row } from "./rows.js";

const ESCAPE = "\x1b";
const BELL = "\x07";
/** Colours and cursor moves; titles and links; choices of character set. */
const TERMINAL_CODE = new RegExp(
  String.raw`${ESCAPE}(?:\[[0-?]*[ -/]*[@-~]|\][^${BELL}${ESCAPE}\n]*(?:${BELL}|${ESCAPE}\\)|[()][0-9A-B])`,
  "g",
);

export function withoutTerminalCodes(text: string): string {
  return text.includes(ESCAPE) ? text.replace(TERMINAL_CODE, "") : text;
}

/** Texts are not escaped, so that code reads as code. Their quotes still tell "5" from 5. */
function valueText(value: unknown): string {
  if (typeof value !== "string") return stringifyJson(value, 2);
  return value.includes("\n") ? `\n${value}` : `"${value}"`;
}

function argumentsText({ arguments: args, rawArguments = "" }: Part): string {
  if (args === undefined) return rawArguments;
  if (typeof args === "string") return args;
  const entries = isObject(args) ? Object.entries(args) : [];
  return entries.map(([key, value]) => `${key}: ${valueText(value)}`).join("\n") || valueText(args);
}

const texts = new WeakMap<Part, string>();

export function textOf(part: Part): string {
  return getOrCreate(texts, part, () =>
    withoutTerminalCodes(part.partType === "tool_use" ? argumentsText(part) : (part.content ?? "")),
  );
}

export interface Hit {
  readonly row: Row;
  readonly part: Part;
  /** The position in the part's text. Absent for a match in the tool's name. */
  readonly at?: number;
}

export const MOST_HITS = 10_000;

/** Matches the query as it is typed, in any case. */
export function patternOf(query: string): RegExp | undefined {
  return query === "" ? undefined : new RegExp(literalPattern(query), "gi");
}

/** The first `MOST_HITS` matches in reading order, those in folded rows included. */
export function search(rows: readonly Row[], pattern: RegExp): Hit[] {
  const hits: Hit[] = [];
  for (const row of rows) {
    if (row.kind !== "part" || !row.part) continue;
    if (row.part.partType === "tool_use" && (row.part.toolName ?? "").search(pattern) >= 0)
      hits.push({ row, part: row.part });
    for (const part of [row.part, ...row.results]) {
      const text = textOf(part);
      if (text.search(pattern) < 0) continue;
      for (const { index } of text.matchAll(pattern)) {
        if (hits.push({ row, part, at: index }) >= MOST_HITS) return hits.slice(0, MOST_HITS);
      }
    }
  }
  return hits.slice(0, MOST_HITS);
}

const CLIP = { characters: 1200, lines: 12, lead: 120 };

function betweenCharacters(text: string, at: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at;
}

function clipEnd(text: string, from: number): number {
  const length = text
    .slice(from, from + CLIP.characters)
    .split("\n", CLIP.lines)
    .join("\n").length;
  return text.length - from - length <= 1 ? text.length : betweenCharacters(text, from + length);
}

/** The stretch of a long text to show: its start, or else the surroundings of the match that must be seen. */
export function clipOf(text: string, match?: { readonly at: number; readonly length: number }): [number, number] {
  const end = clipEnd(text, 0);
  if (!match || match.at + match.length <= end) return [0, end];
  const lead = text
    .slice(Math.max(0, match.at - CLIP.lead), match.at)
    .split("\n")
    .slice(-3)
    .join("\n");
  const from = betweenCharacters(text, match.at - lead.length);
  return [from, Math.max(clipEnd(text, from), match.at + match.length)];
}
