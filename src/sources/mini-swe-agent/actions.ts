// Commands that are written in the text of a reply.
import { asString } from "../../base/json.js";

export interface Delimiters {
  readonly open: string;
  readonly close: string;
}

const fence = (language: string): Delimiters => ({ open: `\`\`\`${language}`, close: "\n```" });

/** The delimiters that a run's `action_regex` spells. The pattern is input, so it is read and never run. */
export function delimitersOf(pattern?: unknown): Delimiters {
  const [, language, tag] = /^(?:```([\w-]{0,64})\\[sn]|<([\w-]{1,64})>)/.exec(asString(pattern) ?? "") ?? [];
  return tag ? { open: `<${tag}>`, close: `</${tag}>` } : fence(language ?? "bash");
}

/** The command of a reply that has exactly one. The agent runs nothing from any other reply. */
export function soleCommand(reply: string, { open, close }: Delimiters): string | undefined {
  const restOfLine = open.startsWith("<") ? /(?:)/y : /[ \t\r]*\n/y;
  let command: string | undefined;
  let from = 0;
  for (let start = reply.indexOf(open); start >= 0; start = reply.indexOf(open, from)) {
    from = start + open.length;
    restOfLine.lastIndex = from;
    if (!restOfLine.test(reply)) continue;
    const end = reply.indexOf(close, restOfLine.lastIndex);
    if (end < 0) break;
    if (command !== undefined) return undefined;
    command = reply.slice(restOfLine.lastIndex, end).trim();
    from = end + close.length;
  }
  return command;
}

/** Output that starts with one of these words ends the run. */
export function namesSubmission(text: string): boolean {
  return /(COMPLETE_TASK_AND_SUBMIT|(MINI|MICRO|NANO)_SWE_AGENT)_FINAL_OUTPUT/.test(text);
}
