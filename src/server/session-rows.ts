// A session's row in the page's lists.
import { type SessionResult, uncheckedIn, withStatus } from "../analysis/qc/result.js";
import { costed } from "../analysis/stats/money.js";
import type { Totals } from "../analysis/stats/totals.js";
import type { Model } from "../model/document.js";
import { lacksCalls } from "../reports/stats-words.js";
import type { SessionRow } from "./api.js";
import { batchChecksIn } from "./transcript.js";

/** What is known of it before the batch is judged. */
export type RowFacts = Pick<SessionRow, "inspection" | "place" | "lintFindings" | "startedAt" | "cost">;

const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]{5,18}Z?$/;

/** A stored model may hold any text in these fields. */
export function startOf({ sessions: [session], trajectories: [main] }: Model): string | undefined {
  const time = session?.startedAt ?? main?.messages.find(({ timestamp }) => timestamp)?.timestamp;
  return time !== undefined && ISO_TIME.test(time) && !Number.isNaN(Date.parse(time)) ? time : undefined;
}

/** From the session's share of the statistics, so that the rows add up to their total. */
export function costOf({ sources: [row] }: Totals): SessionRow["cost"] {
  const spent = row && costed(row);
  if (!spent || spent.cost === null) return undefined;
  return { amount: spent.cost, estimated: spent.estimatedCost !== null, complete: !lacksCalls(spent) };
}

export function rowOf(key: string, facts: RowFacts, result: SessionResult): SessionRow {
  const { passed, models, cluster, checks } = result;
  const [failures = [], warnings = [], unchecked = []] = [
    withStatus(checks, "fail"),
    withStatus(checks, "warn"),
    uncheckedIn(result),
  ].map((some) => some.map(({ id }) => id));
  return { key, ...facts, models, passed, failures, warnings, unchecked, cluster, batchChecks: batchChecksIn(result) };
}
