// The rows of `stats --by`.
import { posix } from "node:path";
import { getOrCreate, groupBy } from "../../base/collections.js";
import { UsageError } from "../../base/errors.js";
import { lookUp } from "../../base/json.js";
import type { Run } from "../../model/run/run.js";
import type { Scored } from "../../model/scored.js";
import type { Bill } from "../../prices/cost.js";
import { repliesIn, type Spent, spentOn } from "./spent.js";

export interface Grouping {
  readonly by: GroupKey;
  /** Where a day begins. UTC if absent, so that the output does not depend on the machine. */
  readonly timeZone?: string;
}

export type GroupRow = Spent & { key: string | null; sessions: number; replies: number };

type KeyOf = (call: { readonly model?: string; readonly timestamp?: string }) => string | undefined;

interface Subject {
  readonly timeZone?: string;
  readonly run: Run;
  readonly bill: Bill;
  readonly inspection: Located;
}

type Located = Scored & { readonly input: string };

const calendars = new Map<string, Intl.DateTimeFormat>();

export function calendarOf(timeZone: string): Intl.DateTimeFormat {
  try {
    // Sweden writes dates as ISO 8601 does.
    return getOrCreate(calendars, timeZone, () => new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short" }));
  } catch {
    throw new UsageError({
      en: `There is no time zone "${timeZone}". Give a name such as Asia/Shanghai or UTC.`,
      zh: `没有“${timeZone}”这个时区。请使用 Asia/Shanghai 或 UTC 这样的名称。`,
    });
  }
}

/** A time with no zone is the local one of whoever ran the agent, and keeps its day. */
function dayOf(time: string, timeZone: string | undefined): string {
  const instant = timeZone !== undefined && time.endsWith("Z") ? Date.parse(time) : Number.NaN;
  return timeZone === undefined || Number.isNaN(instant) ? time.slice(0, 10) : calendarOf(timeZone).format(instant);
}

/** What has no time, such as a session's total, has a day only if its session lies within one. */
function byDay({ run, bill, timeZone }: Subject): KeyOf {
  const times = bill.modelCalls.flatMap(({ timestamp }) => timestamp ?? []).sort();
  const start = run.model.sessions[0]?.startedAt;
  const [first, last] = [times[0] ?? start, times.at(-1) ?? start].map((time) => time && dayOf(time, timeZone));
  return ({ timestamp }) => (timestamp ? dayOf(timestamp, timeZone) : first === last ? first : undefined);
}

function forAllCalls(key: string | undefined): KeyOf {
  return () => key;
}

/** The keys that need no log, and which a trial without one has too. */
const OUTSIDE = {
  folder: ({ input }) => posix.dirname(input),
  task: ({ benchmark, task }) => (benchmark === undefined || task === undefined ? task : `${benchmark}/${task}`),
  outcome: ({ outcome }) => outcome && (outcome.resolved ? "resolved" : "unresolved"),
} as const satisfies Record<string, (run: Located) => string | undefined>;

export const keyWithoutLog = ({ by }: Grouping, run: Located): string | null => lookUp(OUTSIDE, by)?.(run) ?? null;

export const GROUPINGS = {
  day: byDay,
  model: (): KeyOf => (call) => call.model,
  source: ({ run }) => forAllCalls(run.model.provenance.source),
  folder: ({ inspection }) => forAllCalls(OUTSIDE.folder(inspection)),
  cwd: ({ run }) => forAllCalls(run.model.sessions[0]?.cwd),
  outcome: ({ inspection }) => forAllCalls(OUTSIDE.outcome(inspection)),
  task: ({ inspection }) => forAllCalls(OUTSIDE.task(inspection)),
} as const satisfies Record<string, (session: Subject) => KeyOf>;

export type GroupKey = keyof typeof GROUPINGS;

export const splitsSessions = ({ by }: Grouping): boolean => by === "day" || by === "model";

export function groupRows({ by, timeZone }: Grouping, run: Run, bill: Bill, inspection: Located): GroupRow[] {
  const keyOf = GROUPINGS[by]({ run, bill, inspection, timeZone });
  const calls = groupBy(bill.modelCalls, keyOf);
  const tools = groupBy(bill.toolCalls.size > 0 ? run.ownCalls : [], ({ message: { timestamp } }) =>
    keyOf({ timestamp }),
  );
  const keys = new Set([...calls.keys(), ...tools.keys()]);
  return Array.from(keys.size > 0 ? keys : [keyOf({})], (key) => {
    const own = calls.get(key) ?? [];
    const charges = (tools.get(key) ?? []).flatMap(({ part }) => bill.toolCalls.get(part) ?? []);
    return { key: key ?? null, sessions: 1, replies: repliesIn(own), ...spentOn(own, charges) };
  });
}
