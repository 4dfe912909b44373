// Which calls of a trace repeat which. It is worked out once, for all the rules that ask.

import { getOrCreate, groupBy } from "../../base/collections.js";
import type { Message, Part } from "../metamodel.js";
import { firstEqualCalls, sameResult } from "./calls.js";
import type { Call, Trace } from "./thread.js";

export const LOOP_REPEATS = 3;
const LONGEST_CYCLE = 4;

export interface Attempt {
  readonly call: Call;
  /** Its position among the calls. */
  readonly position: number;
  /** Shared by equal calls. Undefined where the arguments were not recorded. */
  readonly identity?: number;
  /** It changes with each prompt, and where a rewound branch starts or ends. */
  readonly stretch: number;
  /** The result, unless it is missing or comes with a picture, which cannot be compared. */
  readonly answer?: Part;
  /** The nearest equal calls. */
  readonly previous?: Attempt;
  next?: Attempt;
}

/** A cycle of `period` calls, made at least three times running. The last round may be partial. */
export interface Streak {
  readonly attempts: readonly Attempt[];
  readonly period: number;
}

const known = new WeakMap<Trace, readonly Attempt[]>();

const isPrompt = ({ role, author, purpose }: Message): boolean =>
  role === "user" && (author === "human" || purpose === "task" || purpose === "command");

function findAttempts({ steps, calls, trajectory }: Trace): Attempt[] {
  const identities = firstEqualCalls(calls.map(({ part }) => part));
  const pictured = new Set(trajectory.messages.filter(({ parts }) => parts.some((part) => part.partType === "image")));
  const latest = new Map<number, Attempt>();
  const attempts: Attempt[] = [];
  let stretch = 0;
  for (const step of steps) {
    if (step.kind === "message" && isPrompt(step.message)) stretch++;
    if (step.kind !== "call") continue;
    if (step.message.abandoned !== attempts.at(-1)?.call.message.abandoned) stretch++;
    const position = attempts.length;
    const identity = identities[position];
    const previous = identity === undefined ? undefined : latest.get(identity);
    const answer = step.result && !pictured.has(step.result.message) ? step.result.part : undefined;
    const attempt: Attempt = { call: step, position, identity, stretch, answer, previous, next: undefined };
    if (previous) previous.next = attempt;
    if (identity !== undefined) latest.set(identity, attempt);
    attempts.push(attempt);
  }
  return attempts;
}

export function attemptsOf(trace: Trace): readonly Attempt[] {
  return getOrCreate(known, trace, () => findAttempts(trace));
}

export const sameCall = (a: Attempt, b: Attempt): boolean => a.identity !== undefined && a.identity === b.identity;

export const sameExchange = (a: Attempt, b: Attempt): boolean =>
  sameCall(a, b) && a.answer !== undefined && b.answer !== undefined && sameResult(a.answer, b.answer);

type Likeness = (earlier: Attempt, later: Attempt) => boolean;

/** Whether the calls alone allow a streak here. It spares comparing long results. */
function callsRecur(attempts: readonly Attempt[], start: number, period: number): boolean {
  for (let at = start + period; at < start + period * LOOP_REPEATS; at++) {
    const earlier = attempts[at - period]?.identity;
    const later = attempts[at]?.identity;
    if (earlier !== later && earlier !== undefined && later !== undefined) return false;
  }
  return true;
}

function streakAt(attempts: readonly Attempt[], start: number, alike: Likeness): Streak | undefined {
  for (let period = 1; period <= LONGEST_CYCLE; period++) {
    if (!callsRecur(attempts, start, period)) continue;
    let end = start + period;
    for (; end < attempts.length; end++) {
      const [earlier, later] = [attempts[end - period], attempts[end]];
      if (!earlier || !later || earlier.stretch !== later.stretch || !alike(earlier, later)) break;
    }
    if (end - start >= period * LOOP_REPEATS) return { attempts: attempts.slice(start, end), period };
  }
  return undefined;
}

/** Streaks that do not overlap, each with its shortest cycle. */
export function streaksOf(attempts: readonly Attempt[], alike: Likeness): Streak[] {
  const streaks: Streak[] = [];
  for (let start = 0; start < attempts.length; ) {
    const streak = streakAt(attempts, start, alike);
    if (streak) streaks.push(streak);
    start += streak?.attempts.length ?? 1;
  }
  return streaks;
}

/** Those of the `concerned` calls whose arguments are unknown, and whose tool was called more than once. */
export function hiddenRepeats(attempts: readonly Attempt[], concerned: (call: Call) => boolean): Call[] {
  const hidden = attempts.filter(({ identity, call }) => identity === undefined && concerned(call));
  if (hidden.length === 0) return [];
  const byTool = groupBy(attempts, ({ call }) => call.tool);
  return hidden.flatMap(({ call }) => (byTool.get(call.tool)?.length === 1 ? [] : call));
}
