// The differences in all that is not the outcome.
import { mapValues, sum } from "../../base/collections.js";
import { ACTIONS } from "../../model/values.js";
import { ENDINGS, type Ending } from "../actions/ending.js";
import { type Interval, spanning } from "../statistics/interval.js";
import { pairedT, welchT } from "../statistics/student.js";
import type { Measured } from "./measured.js";
import type { Amount, Difference, Differences, Measures } from "./report.js";
import { estimateOf, type Measure, type Samples, samplesOf } from "./samples.js";
import type { Matched } from "./tasks.js";

type Part = (session: Measured) => number | undefined;

/** A total is unknown where one of its parts is. */
const totalOf =
  (part: Part): Measure =>
  ({ sessions }) => {
    const total = sum(sessions.map((session) => part(session) ?? Number.NaN));
    return sessions.length > 0 && !Number.isNaN(total) ? total : undefined;
  };

const hasFinding =
  (rule: string): Measure =>
  ({ sessions }) => {
    if (sessions.some(({ found }) => found.includes(rule))) return 1;
    return sessions.some(({ unchecked }) => !unchecked.includes(rule)) ? 0 : undefined;
  };

const KNOWN_ENDINGS = ENDINGS.filter((ending) => ending !== "unknown");

/** A trial whose sessions end differently has no one ending. */
const endsWith =
  (ending: Ending): Measure =>
  ({ sessions }) => {
    const first = sessions[0]?.ending ?? "unknown";
    return first !== "unknown" && sessions.every((each) => each.ending === first)
      ? Number(first === ending)
      : undefined;
  };

function amountInterval({ a, b, isPaired }: Samples): Interval | undefined {
  return (isPaired ? pairedT(b.map((value, index) => value - (a[index] as number))) : welchT(a, b))?.interval;
}

/**
 * An event that is rare may not occur at all. So each extreme is added once, as Bonett and Price do for pairs, and
 * Agresti and Caffo for independent samples.
 */
function shareInterval(samples: Samples): Interval | undefined {
  const interval = amountInterval({ ...samples, a: samples.a.concat(0, 1), b: samples.b.concat(1, 0) });
  return interval && spanning(...interval);
}

export function compareMeasures(matched: Matched, sessions: readonly Measured[], rules: readonly string[]): Measures {
  const compare = (measure: Measure, intervalOf = amountInterval): Difference | null => {
    const samples = samplesOf(matched, measure);
    return samples ? { ...estimateOf(samples), interval: intervalOf(samples) ?? null } : null;
  };
  const each = <Name extends string>(names: readonly Name[], of: (name: Name) => Difference | null): Differences =>
    Object.fromEntries(names.map((name) => [name, of(name)]));
  // A source that marks no result as good or bad does not show that none failed.
  const marking = new Set(sessions.filter(({ marksResults }) => marksResults).map(({ source }) => source));
  const amounts: Record<Amount, Part> = {
    cost: ({ cost }) => cost,
    tokens: ({ tokens }) => tokens && tokens.input + tokens.output,
    inputTokens: ({ tokens }) => tokens?.input,
    outputTokens: ({ tokens }) => tokens?.output,
    steps: ({ steps }) => steps,
    toolCalls: ({ toolCalls }) => toolCalls,
    toolErrors: ({ source, toolErrors }) => (marking.has(source) ? toolErrors : undefined),
  };
  return {
    ...mapValues(amounts, (part) => compare(totalOf(part))),
    actions: each(ACTIONS, (action) => compare(totalOf(({ actions }) => actions && (actions[action] ?? 0)))),
    endings: each(KNOWN_ENDINGS, (ending) => compare(endsWith(ending), shareInterval)),
    findings: each(rules, (rule) => compare(hasFinding(rule), shareInterval)),
  };
}
