// Holds the calls against a log's own totals. What they lack becomes a side call, and what they exceed a discrepancy.
import { isCoveredBy, isOwnCall, isWhole, tokensIn, unlessZero, usageBeyond } from "../../model/usage.js";
import type { Discrepancy, Service, Usage } from "../../model/values.js";
import type { Thread } from "../thread.js";
import { type Call, callsOf, isReply, usageOfCalls } from "./calls.js";
import { ALL_INSIDE, type Convention, conventionByTotal, conventionOf, inclusive } from "./conventions.js";
import { inputOfCalls, type Pair, pairTotals } from "./pairing.js";
import { inputIn, type Statement, type Total } from "./totals.js";

export interface Reconciled {
  /** The stated costs, each with all the calls that it is for. */
  readonly costs: readonly Pair[];
  /** The totals are of the whole session, so they hold the work that the log does not show. */
  readonly coversSession: boolean;
  readonly withInherited?: boolean;
}

/** The calls that had been made when the totals were stated. */
function callsUnder(thread: Thread, { seq = Infinity, omits }: Statement, calls: readonly Call[]): Call[] {
  const later = thread.messages.slice(seq);
  const end = later.some(({ author }) => author === "model") ? later.find(({ timestamp }) => timestamp) : undefined;
  return calls.filter(({ thread: own, record }) => {
    if (own === thread && isReply(record)) return record.seq < seq;
    if (omits?.some((purpose) => purpose === record.purpose)) return false;
    return !(end?.timestamp && record.timestamp && record.timestamp >= end.timestamp);
  });
}

/** A total follows its calls' convention, unless its own numbers show another. */
function settled(stated: Usage, counted: Usage, usual: Convention): Usage {
  const byItself = conventionOf([stated], usual);
  const usage = inclusive(stated, conventionByTotal(stated, tokensIn(counted), byItself));
  return { ...usage, inputTokens: usage.inputTokens || undefined, outputTokens: usage.outputTokens || undefined };
}

/** Cuts a remainder's cache down to what its input can hold. Its reasoning may be that of replies that do not name theirs. */
function fitted(rest: Usage): Usage {
  const within = (part: number | undefined, room = 0): number | undefined => part && Math.min(part, room);
  const cacheReadTokens = within(rest.cacheReadTokens, rest.inputTokens);
  const cacheWriteTokens = within(rest.cacheWriteTokens, (rest.inputTokens ?? 0) - (cacheReadTokens ?? 0));
  return {
    ...rest,
    cacheReadTokens,
    cacheWriteTokens,
    cacheWrite1hTokens: within(rest.cacheWrite1hTokens, cacheWriteTokens) || undefined,
  };
}

function serviceOf(calls: readonly Call[]): Service | undefined {
  const services = new Set(calls.map(({ record }) => record.usage?.service));
  return services.size > 1 ? "other" : [...services][0];
}

const COMPARED = ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"] as const;

/** Of a total that is only compared, so that no remainder holds what it has beyond the calls. */
const causeOfUncounted = (stated: number, counted: number): Discrepancy["cause"] =>
  stated > counted ? "unrecorded" : undefined;

/** Returns the pair with its remainder among the calls. */
function holdAgainst(
  thread: Thread,
  { loc, totals, onlyCompared }: Statement,
  { total, calls }: Pair,
  usual: Convention,
): Pair {
  if (!total.usage) return { total, calls };
  const counted = usageOfCalls(calls) ?? {};
  const stated = settled(total.usage, counted, usual);
  const rest = onlyCompared ? {} : fitted(usageBeyond(stated, counted));
  const { model } = total;
  const named = totals.some((each) => each.model !== undefined && each.usage) ? model : undefined;
  const differences = COMPARED.flatMap((count) => {
    const [theirs, ours] = [stated[count], (counted[count] ?? 0) + (rest[count] ?? 0)];
    if (theirs === undefined || theirs === ours) return [];
    const cause = onlyCompared ? causeOfUncounted(theirs, ours) : undefined;
    return { count, model: named, stated: theirs, counted: ours, cause, loc };
  });
  // Where the input differs, that its parts do too says nothing more.
  const wholes = differences.filter(({ count }) => !count.startsWith("cache"));
  if (!stated.estimated && !counted.estimated) thread.discrepancies.push(...(wholes.length > 0 ? wholes : differences));
  if (!unlessZero(rest) && !rest.webSearches) return { total, calls };
  const lacking = calls.filter(({ record }) => !isWhole(record.usage));
  thread.sideCall({ loc }, "remainder", { ...rest, service: serviceOf(lacking) }, model);
  return { total, calls: [...calls, ...thread.sideCalls.slice(-1).map((record) => ({ thread, record, model }))] };
}

function compareTotalTokens(thread: Thread, { totalTokens: stated, loc }: Statement, calls: readonly Call[]): void {
  if (!stated) return;
  const counted = tokensIn(usageOfCalls(calls));
  const cause = causeOfUncounted(stated, counted);
  if (stated !== counted) thread.discrepancies.push({ count: "totalTokens", stated, counted, cause, loc });
}

const remainderOf = (calls: readonly Call[]): Usage | undefined =>
  usageOfCalls(calls.filter(({ record }) => record.purpose === "remainder"));

/** Marks the replies whose missing counts the remainders hold. */
function markCovered(calls: readonly Call[], pairs: readonly Pair[]): void {
  const rests = new Map(pairs.flatMap(({ calls: own }) => own.map((call) => [call, own] as const)));
  const all = pairs.flatMap((pair) => pair.calls);
  const known = new Map([all, ...pairs.map((pair) => pair.calls)].map((own) => [own, remainderOf(own)]));
  for (const call of calls) {
    const { record } = call;
    if (isReply(record) && !isWhole(record.usage) && isCoveredBy(known.get(rests.get(call) ?? all), record.usage))
      record.countedElsewhere = true;
  }
}

/** A cost for all models goes before those of single ones, which may not all be there. */
function costsIn(totals: readonly Total[], pairs: readonly Pair[], calls: readonly Call[]): Pair[] {
  const all = [...new Set([...calls, ...pairs.flatMap((pair) => pair.calls)])];
  const whole = totals.find(({ model, cost }) => model === undefined && cost);
  if (whole) return [{ total: { cost: whole.cost }, calls: all }];
  const [only, other] = pairs;
  if (only && !other) return only.total.cost ? [{ total: only.total, calls: all }] : [];
  return pairs.filter(({ total }) => total.cost);
}

export function reconcile(
  thread: Thread,
  statement: Statement,
  threads: readonly Thread[],
  conventionFor: (model: string | undefined) => Convention | undefined,
): Reconciled {
  const { totals, scope = "thread", mayInherit, inheritedInput = 0 } = statement;
  const counts = totals.filter(({ usage }) => unlessZero(usage));
  const under = (some: readonly Thread[]): Call[] => callsUnder(thread, statement, some.flatMap(callsOf));
  const isSession = scope === "session" || (scope === "either" && inputIn(counts) >= inputOfCalls(under(threads)));
  const covered = isSession ? threads : [thread];
  const calls = under(covered);
  const stated = counts.length > 0 ? pairTotals(counts, calls) : [];
  const explain = (cause: Discrepancy["cause"], input: number): void => {
    const counted = inputOfCalls(covered.flatMap(callsOf));
    if (stated.length > 0 && input !== counted)
      thread.discrepancies.push({ count: "inputTokens", stated: input, counted, cause, loc: statement.loc });
  };
  // A fork lacks its origin's subagents and side calls, so what is beyond its own calls may be theirs.
  const isShared = mayInherit && thread.messages.some(({ inherited, usage }) => inherited && usage);
  if (isShared && inputIn(counts) > inputOfCalls(calls)) {
    explain("inherited", inputIn(counts));
    return { costs: costsIn(totals, stated, calls), coversSession: false, withInherited: true };
  }
  const left = covered.flatMap(callsOf).length - calls.length;
  const pairs = stated.map((pair) =>
    holdAgainst(thread, statement, pair, conventionFor(pair.total.model) ?? ALL_INSIDE),
  );
  markCovered(calls, pairs);
  compareTotalTokens(thread, statement, calls);
  const paired = pairs.flatMap((pair) => pair.calls);
  if (thread.discrepancies.length === 0 && (left > 0 || inheritedInput > 0)) {
    const isLate = thread.messages.slice(statement.seq ?? Infinity).some(isOwnCall);
    explain(inheritedInput > 0 ? "inherited" : isLate ? "later" : "omitted", inputOfCalls(paired) + inheritedInput);
  }
  return {
    costs: costsIn(totals, pairs, calls),
    coversSession: isSession && unlessZero(remainderOf(paired)) !== undefined,
  };
}
