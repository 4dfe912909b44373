// Groups the sessions that open alike, and quotes the task of each group.
import { groupBy } from "../../../base/collections.js";
import { QUOTE_LENGTH, safeQuote } from "../masking.js";
import { SentenceCounts, taskIn } from "./fixed-text.js";
import type { Instructions } from "./instructions.js";
import type { Member } from "./member.js";
import { templatesOf } from "./templates.js";

export type Opening = Member & { readonly instruction: number };

export interface Group {
  /** In the batch's order. */
  readonly members: readonly Opening[];
  quote(): string;
}

/** Text that other groups have too is a harness's. Failing that, the task lies where the members differ. */
function quoteOf(instructions: Instructions, number: number, amongGroups: SentenceCounts): string {
  const text = instructions.textOf(number);
  if (text.length <= QUOTE_LENGTH) return safeQuote(text);
  const sentences = instructions.sentencesOf(number);
  const taskBy = (fixed: Set<number>) => (fixed.size > 0 ? taskIn(sentences, fixed) : []);
  const [task = []] = [amongGroups.fixedIn(instructions.outlineOf(number)), instructions.fixedIn(number)]
    .map(taskBy)
    .filter(({ length }) => length > 0);
  const [start, end] = [task[0]?.start ?? 0, task.at(-1)?.end];
  // A label, or the start of a sentence, belongs to what follows it on its line.
  const line = text.lastIndexOf("\n", start) + 1;
  return safeQuote(
    text
      .slice(start - line < QUOTE_LENGTH / 4 ? line : start, end)
      .replace(/<$/, "")
      .trim(),
  );
}

/** Largest first, then earliest first. A session that opens as no other does is a group by itself. */
export function groupsOf(openings: readonly Opening[], instructions: Instructions): Group[] {
  const templates = templatesOf(instructions);
  const groups = [...groupBy(openings, ({ instruction }) => templates[instruction]).values()];
  const firstOf = (members: readonly Opening[]): number => (members[0] as Opening).instruction;
  let amongGroups: SentenceCounts | undefined;
  return groups
    .sort((a, b) => b.length - a.length)
    .map((members) => ({
      members,
      quote() {
        amongGroups ??= new SentenceCounts(groups.map((group) => instructions.outlineOf(firstOf(group))));
        return quoteOf(instructions, firstOf(members), amongGroups);
      },
    }));
}
