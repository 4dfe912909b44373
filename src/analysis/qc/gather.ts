// Joins the results of a batch, wherever they were judged.

import type { BatchFacts } from "./batch/facts.js";
import { BatchTally } from "./batch/tally.js";
import type { QcConfig } from "./config.js";
import type { BatchSummary, SessionResult } from "./result.js";

/** One session's result, and what the batch checks need of it. It is plain data. */
export interface JudgedSession {
  readonly result: SessionResult;
  readonly facts: BatchFacts;
}

/** In the order of the batch. */
export type JudgedSessions = AsyncIterable<JudgedSession> | Iterable<JudgedSession>;

/** Hands on each result as it comes, and keeps none. */
export async function gather(
  sessions: JudgedSessions,
  config: QcConfig,
  onResult: (result: SessionResult) => unknown,
): Promise<BatchSummary> {
  const tally = new BatchTally();
  for await (const { result, facts } of sessions) {
    tally.add(result, facts);
    await onResult(result);
  }
  return tally.summary(config);
}

/** Finding nothing is never a pass. */
export function allPassed({ total, passed }: BatchSummary): boolean {
  return total > 0 && passed === total;
}
