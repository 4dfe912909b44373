// Plain texts as they are shown, and the clip of a long one.
import { asObject, type JsonObject } from "../../../src/base/json.js";
import { stringifyJson } from "../../../src/base/long-integers.js";
import type { Part } from "../../../src/model/metamodel.js";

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

export function namedValues(args: JsonObject, names: readonly string[] = Object.keys(args)): string {
  return names.map((name) => `${name}: ${valueText(args[name])}`).join("\n");
}

export function argumentsText({ arguments: args, rawArguments = "" }: Part): string {
  if (args === undefined) return rawArguments;
  return typeof args === "string" ? args : namedValues(asObject(args)) || valueText(args);
}

/** How much of a long text shows at first. */
export const CLIPS = {
  plain: { characters: 1200, lines: 12 },
  prompt: { characters: 2400, lines: 24 },
  reply: { characters: 6000, lines: 80 },
} as const;
type Clip = (typeof CLIPS)[keyof typeof CLIPS];

/** What shows before a match. */
const LEAD = { characters: 120, lines: 3 };

export function betweenCharacters(text: string, at: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at;
}

function clipEnd(text: string, from: number, { characters, lines }: Clip): number {
  const length = text
    .slice(from, from + characters)
    .split("\n", lines)
    .join("\n").length;
  return text.length - from - length <= 1 ? text.length : betweenCharacters(text, from + length);
}

/** The stretch of a long text to show: its start, or else the surroundings of the match that must be seen. */
export function clipOf(
  text: string,
  match?: { readonly at: number; readonly end: number },
  clip: Clip = CLIPS.plain,
): [number, number] {
  const end = clipEnd(text, 0, clip);
  if (!match || match.end <= end) return [0, end];
  const lead = text
    .slice(Math.max(0, match.at - LEAD.characters), match.at)
    .split("\n")
    .slice(-LEAD.lines)
    .join("\n");
  const from = betweenCharacters(text, match.at - lead.length);
  return [from, Math.max(clipEnd(text, from, clip), match.end)];
}
