// An edit as the lines of a diff.
import { diffArrays } from "diff";
import type { Passage, ShownEdit } from "./passages.js";
import { betweenCharacters } from "./texts.js";

/** Past either bound, all the old lines are shown as removed, and all the new ones as added. */
const BOUNDS = { maxEditLength: 1000, timeout: 200 };
const SIGNS = { "+": "added", "-": "removed", "@": "hunk", "\\": "hunk" } as const;

export interface Source {
  readonly passage: Passage;
  readonly at: number;
}

export interface Line {
  readonly kind: "added" | "removed" | "kept" | "hunk";
  readonly text: string;
  /** Where it lies. A line that is kept lies in the old text and in the new. */
  readonly sources: readonly Source[];
  /** The stretch in which it differs from the line that it replaces, or that replaces it. */
  changed?: readonly [number, number];
}

function linesOf(passage: Passage | undefined, kind: Line["kind"], dropsLastBreak: boolean): Line[] {
  let at = 0;
  const text = dropsLastBreak ? passage?.text.replace(/\n$/, "") : passage?.text;
  return (text?.split("\n") ?? []).map((line) => {
    const sources = passage ? [{ passage, at }] : [];
    at += line.length + 1;
    return { kind, text: line, sources };
  });
}

function linesOfPatch(patch: Passage): Line[] {
  return linesOf(patch, "kept", true).map(({ text, sources }) => {
    const kind = SIGNS[text.charAt(0) as keyof typeof SIGNS] ?? "kept";
    const sign = kind !== "hunk" && /^[ +-]/.test(text) ? 1 : 0;
    return { kind, text: text.slice(sign), sources: sources.map(({ passage, at }) => ({ passage, at: at + sign })) };
  });
}

function compared({ removed, added }: ShownEdit): Line[] {
  // Where only one of the two ends in a line break, that is part of the change.
  const endAlike = !removed || !added || removed.text.endsWith("\n") === added.text.endsWith("\n");
  const [before, after] = [linesOf(removed, "removed", endAlike), linesOf(added, "added", endAlike)];
  const changes = diffArrays(before, after, { ...BOUNDS, comparator: (a, b) => a.text === b.text });
  let position = 0;
  const lines = changes?.flatMap(({ added, removed, value }) => {
    if (removed) position += value.length;
    if (added || removed) return value;
    return value.map(({ text, sources }): Line => {
      return { kind: "kept", text, sources: [...(before[position++]?.sources ?? []), ...sources] };
    });
  });
  return lines ?? [...before, ...after];
}

function markChange(old: Line, now: Line): void {
  const shorter = Math.min(old.text.length, now.text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old.text[start] === now.text[start]) start++;
  while (start + end < shorter && old.text.at(-1 - end) === now.text.at(-1 - end)) end++;
  // Lines that share little are not one line changed.
  if (start + end - old.text.search(/\S|$/) < old.text.trim().length / 3) return;
  for (const line of [old, now])
    line.changed = [betweenCharacters(line.text, start), betweenCharacters(line.text, line.text.length - end)];
}

/** Pairs the lines of a removed run with those of an added run of the same length. */
function markChanges(lines: readonly Line[]): void {
  for (let at = 0; at < lines.length; ) {
    const start = at;
    while (lines[at]?.kind === "removed") at++;
    const middle = at;
    while (lines[at]?.kind === "added") at++;
    for (const [offset, old] of at - middle === middle - start ? lines.slice(start, middle).entries() : [])
      markChange(old, lines[middle + offset] ?? old);
    if (at === start) at++;
  }
}

export function diffOf(edit: ShownEdit): Line[] {
  const lines = edit.patch ? linesOfPatch(edit.patch) : compared(edit);
  markChanges(lines);
  return lines;
}

const CONTEXT = 3;

/** Which lines show at first: the changes with their context, up to `most`, and the surroundings of line `wanted`. */
export function shownAtFirst(lines: readonly Line[], most: number, wanted: number): boolean[] {
  const isChange = ({ kind }: Line): boolean => kind !== "kept";
  const hasChanges = lines.some(isChange);
  let left = most;
  return lines.map((_, at) => {
    if (wanted >= 0 && Math.abs(at - wanted) <= CONTEXT) return true;
    const isNear = (): boolean =>
      !hasChanges || lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(isChange);
    return left > 0 && isNear() && left-- > 0;
  });
}
