// Which calls of a thread repeat which, for the lint rules and the quality checks alike.
import { getOrCreate, groupBy } from "../../base/collections.js";
import { isRequest } from "../messages.js";
import { firstEqualCalls } from "./calls.js";
import { sameResult } from "./results.js";
import type { Call, Result, ThreadView } from "./thread.js";
import { isToldToWait, resultClassOf, waits } from "./waiting.js";

/** What makes a streak: a cycle of up to `longestCycle` calls, made at least `rounds` times running. */
interface StreakShape {
  readonly rounds: number;
  readonly longestCycle: number;
}

export const LOOP: StreakShape = { rounds: 3, longestCycle: 4 };

export interface Attempt {
  readonly call: Call;
  /** Its position among the calls. */
  readonly position: number;
  /** Shared by equal calls. Undefined where the arguments were not recorded. */
  readonly identity?: number;
  /** It changes with each request of the user, and where a rewound branch starts or ends. */
  readonly segment: number;
  /** The result, unless it is missing or comes with a picture, which cannot be compared. */
  readonly answer?: Result;
  /** The nearest equal calls. */
  readonly previous?: Attempt;
  next?: Attempt;
}

/** A cycle of `period` calls, made several times running. The last round may be partial. */
export interface Streak {
  readonly attempts: readonly Attempt[];
  readonly period: number;
}

/** Not cached: a WeakMap would carry each model through the next garbage collection, which costs more than this. */
export function attemptsOf({ calls, messages }: ThreadView): Attempt[] {
  const identities = firstEqualCalls(calls.map(({ part }) => part));
  const requests = messages.filter(isRequest);
  const latest = new Map<number, Attempt>();
  let [requestsSoFar, branches] = [0, 0];
  return calls.map((call, position) => {
    const { message, result } = call;
    while ((requests[requestsSoFar]?.seq ?? Infinity) <= message.seq) requestsSoFar++;
    if (message.abandoned !== calls[position - 1]?.message.abandoned) branches++;
    const identity = identities[position];
    const previous = identity === undefined ? undefined : latest.get(identity);
    const answer = result?.message.parts.some(({ partType }) => partType === "image") ? undefined : result;
    const attempt = { call, position, identity, segment: requestsSoFar + branches, answer, previous, next: undefined };
    if (previous) previous.next = attempt;
    if (identity !== undefined) latest.set(identity, attempt);
    return attempt;
  });
}

export const sameCall = (a: Attempt, b: Attempt): boolean => a.identity !== undefined && a.identity === b.identity;

export const sameExchange = (a: Attempt, b: Attempt): boolean =>
  sameCall(a, b) && a.answer !== undefined && b.answer !== undefined && sameResult(a.answer, b.answer);

type Likeness = (earlier: Attempt, later: Attempt) => boolean;

/** Whether the calls alone allow a streak here. It spares comparing long results. */
function callsRecur(attempts: readonly Attempt[], start: number, period: number, rounds: number): boolean {
  for (let at = start + period; at < start + period * rounds; at++) {
    const earlier = attempts[at - period]?.identity;
    const later = attempts[at]?.identity;
    if (earlier !== later && earlier !== undefined && later !== undefined) return false;
  }
  return true;
}

function streakAt(
  attempts: readonly Attempt[],
  start: number,
  alike: Likeness,
  shape: StreakShape,
): Streak | undefined {
  for (let period = 1; period <= shape.longestCycle; period++) {
    if (!callsRecur(attempts, start, period, shape.rounds)) continue;
    let end = start + period;
    for (; end < attempts.length; end++) {
      const [earlier, later] = [attempts[end - period], attempts[end]];
      if (!earlier || !later || earlier.segment !== later.segment || !alike(earlier, later)) break;
    }
    if (end - start >= period * shape.rounds) return { attempts: attempts.slice(start, end), period };
  }
  return undefined;
}

/** Streaks that do not overlap, each with its shortest cycle. */
export function streaksOf(attempts: readonly Attempt[], alike: Likeness, shape = LOOP): Streak[] {
  const streaks: Streak[] = [];
  for (let start = 0; start < attempts.length; ) {
    const streak = streakAt(attempts, start, alike, shape);
    if (streak) streaks.push(streak);
    start += streak?.attempts.length ?? 1;
  }
  return streaks;
}

/** The calls that a later equal call follows with a result that is no longer a waiting state. */
function waitsThatEnd(attempts: readonly Attempt[]): Set<Attempt> {
  const ending = new Set<Attempt>();
  for (const attempt of attempts.toReversed()) {
    const { next } = attempt;
    if (next && (ending.has(next) || (next.answer && !isToldToWait(next.call)))) ending.add(attempt);
  }
  return ending;
}

const endingWaits = new WeakMap<readonly Attempt[], ReadonlySet<Attempt>>();

/**
 * Why a streak is no loop. It is a `wait` if it is declared polling, or the run got what it waited for. It is a `retry`
 * if it failed each time, until the same call gave another result.
 */
export function reasonFor({ attempts, period }: Streak, all: readonly Attempt[]): "wait" | "retry" | undefined {
  const round = attempts.slice(-period);
  const due = round[0] as Attempt;
  const following = all[due.position + period];
  const isWait = (attempt: Attempt): boolean =>
    attempt.call.tool.spec?.polling ||
    (following !== undefined && waits(attempt.call)) ||
    (isToldToWait(attempt.call) && getOrCreate(endingWaits, all, () => waitsThatEnd(all)).has(attempt));
  if (round.some(isWait)) return "wait";
  if (following?.segment !== due.segment || !sameCall(due, following) || !following.answer) return undefined;
  return resultClassOf(due.call) === "error" ? "retry" : "wait";
}

/** Those of the `concerned` calls whose arguments are unknown, and whose tool was called more than once. */
export function hiddenRepeats(attempts: readonly Attempt[], concerned: (call: Call) => boolean): Call[] {
  const hidden = attempts.filter(({ identity, call }) => identity === undefined && concerned(call));
  if (hidden.length === 0) return [];
  const byTool = groupBy(attempts, ({ call }) => call.tool);
  return hidden.flatMap(({ call }) => (byTool.get(call.tool)?.length === 1 ? [] : call));
}
