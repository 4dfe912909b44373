// Tells who wrote each line of a chat, and joins the lines that belong together.
import type { Line } from "../../input/lines.js";

export interface Entry {
  readonly kind: "input" | "output" | "reply";
  readonly lines: Line[];
}

export const CHAT_START = /^# aider chat started at (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)[ \t]*$/m;

/** Lines that are aider's own even where their two closing spaces are gone. */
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

/** `guessed` is the first line whose author only the stripped spaces could have told. */
export function entriesOf(lines: readonly Line[]): { entries: Entry[]; guessed?: Line } {
  const spaced = keepsSpaces(lines);
  const repliesEndInUsage = lines.some(({ text }) => text.startsWith("> Tokens: "));
  const entries: Entry[] = [];
  let guessed: Line | undefined;
  for (const [index, line] of lines.entries()) {
    const last = entries.at(-1);
    const lastLine = last?.lines.at(-1);
    const adjacent = lastLine?.number === line.number - 1;
    const prefix = prefixOf(line.text);
    const sure = SURELY_OUTPUT.test(line.text);
    const inReply = last?.kind === "reply";
    // Output of several lines has `>` on its first line alone, and the two spaces on its last.
    const spilling = last?.kind === "output" && lastLine && !isClosed(lastLine) && (spaced || adjacent);
    if (spilling && (spaced ? !sure : !prefix && !isBlank(line.text))) {
      last.lines.push(line);
      continue;
    }
    if (isBlank(line.text)) {
      if (inReply) last.lines.push(line);
      continue;
    }
    let kind: Entry["kind"] = prefix ?? "reply";
    if (spaced && prefix && !isClosed(line)) {
      const opensSpill = prefix === "output" && (!last || (adjacent && !inReply));
      const costFollows = sure && lines[index + 1]?.text.startsWith("Cost: ");
      const cutOff = !line.ended && (sure || !inReply);
      if (!opensSpill && !costFollows && !cutOff) kind = "reply";
    } else if (!spaced && prefix && inReply && !sure) {
      guessed ??= line;
      if (repliesEndInUsage) kind = "reply";
    } else if (!spaced && last && !inReply && !adjacent && !sure) {
      const mayBeQuotation = prefix === "output";
      const mayStillSpill = !prefix && last.kind === "output" && last.lines.length > 1;
      if (mayBeQuotation || mayStillSpill) guessed ??= line;
    }
    if (last?.kind === kind && (inReply || (kind === "input" && adjacent))) last.lines.push(line);
    else entries.push({ kind, lines: [line] });
  }
  return { entries, guessed };
}

/** What an entry says, without the marks that aider put around it. */
export function textOf({ kind, lines }: Entry): string {
  const bare = ({ text }: Line, index: number): string => {
    if (kind === "input") return text.slice("#### ".length, text.endsWith("  ") ? -2 : undefined);
    return kind === "output" && index === 0 ? text.slice("> ".length) : text;
  };
  return lines.map(bare).join("\n").trimEnd();
}
