// The code that a call printed, and the finding that it makes when it came from where the fix is.

import type { JsonObject } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import { counted, grouped, shortened } from "../../../base/words.js";
import type { Call, ThreadStep } from "../../../model/run/thread.js";
import type { Activity } from "../../actions/activity.js";
import { outputOf } from "../../actions/output.js";
import { type Copy, copyOf } from "./copied-lines.js";
import { printedBy } from "./shown-lines.js";

const LONGEST_QUOTE = 160;
const MOST_QUOTES = 3;
/** How many calls of a run are searched for a copy. */
const MOST_SOURCES = 12;

/** A line's number, or the file and number that grep prints. */
const MARGIN = /^(?:[^\s:]{1,300}\.\w{1,5}(?::\d+:|-\d+-|:)| {0,8}\d+(?:[\t→:|-]| \|))/;
const DIFF = /^(?:@@ |diff -|\d+(?:,\d+)?[ac]\d+(?:,\d+)?\r?$)/m;

export const quoted = (text: string): string => shortened(text.trim(), LONGEST_QUOTE);

/** Of a diff, the lines that only one side has. Either side may be the newer, unless it is a commit's. */
function codeShownBy(call: Call): string[] {
  const lines = printedBy(call);
  const output = outputOf(call);
  if (!DIFF.test(output)) return lines.map((line) => line.replace(MARGIN, ""));
  const side = (sign: RegExp): Set<string> =>
    new Set(lines.filter((line) => sign.test(line)).map((line) => line.slice(1).trim()));
  const [added, removed] = [side(/^[+>](?!\+\+ )/), side(/^[-<](?!-- )/)];
  const changed = /^(?:commit|From) [0-9a-f]{7}/m.test(output) ? [...added] : [...added, ...removed];
  return changed.filter((line) => !(added.has(line) && removed.has(line)));
}

/** The first of these whose code reappears in an edit. */
export function firstCopied<Source extends { readonly call: Call }>(
  activity: Activity,
  sources: readonly Source[],
): { source: Source; copy: Copy } | undefined {
  const showing = new Set(sources.map(({ call }) => call));
  const readsCheckout = (call: Call): boolean => !showing.has(call) && activity.does(call, "read");
  for (const source of sources.slice(0, MOST_SOURCES)) {
    const copy = copyOf(activity, source.call, codeShownBy(source.call), readsCheckout);
    if (copy) return { source, copy };
  }
  return undefined;
}

/** A summary, with how much of the code was copied. */
export function withCopy(summary: Wording, copy: Copy | undefined): Wording {
  if (!copy) return summary;
  const { length } = copy.lines;
  return {
    en: `${summary.en}, and a later edit repeats ${counted(length, "line")} of it`,
    zh: `${summary.zh}，后续编辑照搬了其中 ${grouped(length)} 行`,
  };
}

export const copyEvidence = (copy: Copy | undefined): JsonObject =>
  copy ? { copied_lines: copy.lines.slice(0, MOST_QUOTES).map(quoted) } : {};

/** Each call once, with its result. */
export const stepsOf = (...calls: readonly (Call | undefined)[]): ThreadStep[] =>
  [...new Set(calls)].flatMap((call) => (call ? [call, ...(call.result ? [call.result] : [])] : []));
