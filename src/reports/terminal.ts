// Text for a terminal: colour, signs, columns, and the input's text made harmless.

import type { Language } from "../base/languages.js";
import { describeLoc, type Grade, type Loc, type Verdict } from "../model/values.js";
import { TRUST_WORDS } from "./verdict-words.js";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36 } as const;
export type Colour = keyof typeof CODES;
export type Paint = (colour: Colour, text: string) => string;

/** How text is shown to the person at the terminal. */
export interface Style {
  readonly paint: Paint;
  readonly language: Language;
}

const plain: Paint = (_, text) => text;
const coloured: Paint = (colour, text) => `\u001b[${CODES[colour]}m${text}\u001b[0m`;

/** Colour goes to a terminal, unless NO_COLOR is set, and to a pipe only with FORCE_COLOR. */
export function paintFor(stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): Paint {
  if (env.NO_COLOR) return plain;
  if (env.FORCE_COLOR !== undefined) return env.FORCE_COLOR === "0" ? plain : coloured;
  return stream.isTTY && env.TERM !== "dumb" ? coloured : plain;
}

/** Control characters and direction overrides, written out, so that a name cannot redraw the screen. */
export function escapeControls(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A text that may quote the input, and the place that it is about. */
export function placedLine(paint: Paint, text: string, loc: Loc | undefined): string {
  return `${escapeControls(text)}${loc ? `  ${paint("dim", escapeControls(describeLoc(loc)))}` : ""}`;
}

export interface Badge {
  readonly sign: string;
  readonly colour: Colour;
}

const BADGES: Readonly<Record<Grade | Verdict, Badge>> = {
  ok: { sign: "●", colour: "green" },
  derivable: { sign: "◐", colour: "cyan" },
  degraded: { sign: "▲", colour: "yellow" },
  unavailable: { sign: "○", colour: "dim" },
  partial: { sign: "▲", colour: "yellow" },
  misrouted: { sign: "✗", colour: "magenta" },
  rejected: { sign: "○", colour: "red" },
};

/** Sign, word and colour together, so that none of them is needed alone. */
export function badge(paint: Paint, word: Grade | Verdict, language: Language): string {
  return paint(BADGES[word].colour, `${BADGES[word].sign} ${TRUST_WORDS[word][language]}`);
}

/** Says that the user chose the source, and that it was not recognised. */
export const forcedMark = (paint: Paint, language: Language): string => paint("magenta", TRUST_WORDS.forced[language]);

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with the escape character
const COLOUR_CODE = /\u001b\[\d+m/g;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;

function widthOf(cell: string): number {
  return cell.replace(COLOUR_CODE, "").replace(WIDE, "xx").length;
}

/** Lines whose cells stand under each other. The columns numbered in `rightAligned` hold numbers. */
export function columns(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  }
  const pad = (cell: string, index: number): string => {
    const room = " ".repeat((widths[index] ?? 0) - widthOf(cell));
    return rightAligned.includes(index) ? room + cell : cell + room;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => (line === "" ? line : `  ${line}`));
}
