// Tells who wrote each line of a chat, and joins the lines that belong together.
import type { Line } from "../../input/lines.js";

interface ChatEntry {
  readonly kind: "input" | "output" | "reply";
  readonly lines: Line[];
}

export const CHAT_START = /^# aider chat started at (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)[ \t]*$/m;

/** Lines that are aider's own output even if their two trailing spaces were stripped. */
const SURELY_OUTPUT =
  /^> (Aider v\d|Tokens: \d|Applied edit to |Did not apply edit to |The LLM did not conform|litellm\.\w|\^C )/;

export const isBlank = (text: string | undefined): boolean => !text?.trim();
const isClosed = ({ text }: Line): boolean => text.endsWith("  ");

function prefixOf(text: string): "input" | "output" | undefined {
  if (/^####( |$)/.test(text)) return "input";
  return /^>( |$)/.test(text) ? "output" : undefined;
}

function keepsSpaces(lines: readonly Line[]): boolean {
  const sure = lines.find(({ text, ended }) => ended && SURELY_OUTPUT.test(text));
  return (sure && isClosed(sure)) ?? lines.some((line) => prefixOf(line.text) && isClosed(line));
}

/** A line among its neighbours. */
interface LineContext {
  readonly line: Line;
  readonly next: Line | undefined;
  readonly last: ChatEntry | undefined;
  /** No blank line separates it from the last entry. */
  readonly adjacent: boolean;
}

function kindBySpaces({ line, next, last, adjacent }: LineContext): ChatEntry["kind"] {
  const prefix = prefixOf(line.text);
  if (!prefix || isClosed(line)) return prefix ?? "reply";
  const sure = SURELY_OUTPUT.test(line.text);
  const inReply = last?.kind === "reply";
  const opensOutput = prefix === "output" && (!last || (adjacent && !inReply));
  const costFollows = sure && next?.text.startsWith("Cost: ");
  const cutOff = !line.ended && (sure || !inReply);
  return opensOutput || costFollows || cutOff ? prefix : "reply";
}

function kindWithoutSpaces({ line, last }: LineContext, repliesEndInUsage: boolean): ChatEntry["kind"] {
  const staysInReply = last?.kind === "reply" && repliesEndInUsage && !SURELY_OUTPUT.test(line.text);
  return staysInReply ? "reply" : (prefixOf(line.text) ?? "reply");
}

function needsSpaces({ line, last, adjacent }: LineContext): boolean {
  if (!last || SURELY_OUTPUT.test(line.text)) return false;
  const prefix = prefixOf(line.text);
  if (last.kind === "reply") return prefix !== undefined;
  const mayContinue = !prefix && last.kind === "output" && last.lines.length > 1;
  return !adjacent && (prefix === "output" || mayContinue);
}

/** Output of several lines has `>` on its first line alone, and the two spaces on its last. */
function continuesOutput({ line: { text }, last, adjacent }: LineContext, spaced: boolean): boolean {
  if (last?.kind !== "output") return false;
  // A reply always follows a blank line. Aider pads some output, so a first line may end in spaces too.
  if (adjacent && !prefixOf(text) && (!isBlank(text) || text.endsWith("  "))) return true;
  return spaced && !last.lines.at(-1)?.text.endsWith("  ") && !SURELY_OUTPUT.test(text);
}

/** `guessed` is the first line whose author had to be guessed, because the trailing spaces were stripped. */
export function entriesOf(lines: readonly Line[]): { entries: ChatEntry[]; guessed?: Line } {
  const spaced = keepsSpaces(lines);
  const repliesEndInUsage = lines.some(({ text }) => text.startsWith("> Tokens: "));
  const entries: ChatEntry[] = [];
  let guessed: Line | undefined;
  for (const [index, line] of lines.entries()) {
    const last = entries.at(-1);
    const place = { line, next: lines[index + 1], last, adjacent: last?.lines.at(-1)?.number === line.number - 1 };
    const blank = isBlank(line.text);
    if (continuesOutput(place, spaced) || (blank && last?.kind === "reply")) {
      last?.lines.push(line);
      continue;
    }
    if (blank) continue;
    if (!spaced && needsSpaces(place)) guessed ??= line;
    const kind = spaced ? kindBySpaces(place) : kindWithoutSpaces(place, repliesEndInUsage);
    if (last?.kind === kind && (kind === "reply" || (kind === "input" && place.adjacent))) last.lines.push(line);
    else entries.push({ kind, lines: [line] });
  }
  return { entries, guessed };
}

/** What an entry says, without the marks that aider put around it. */
export function textOf({ kind, lines }: ChatEntry): string {
  const bare = ({ text }: Line, index: number): string => {
    if (kind === "input") return text.slice("#### ".length, text.endsWith("  ") ? -2 : undefined);
    return kind === "output" && index === 0 ? text.slice("> ".length) : text;
  };
  return lines.map(bare).join("\n").trimEnd();
}
