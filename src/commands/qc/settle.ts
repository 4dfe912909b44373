// The one way from judged sessions to final results. The command, the library, `merge` and the server all take it.
import { BatchTally, type JudgedSession, type Settled } from "../../analysis/qc/aggregation.js";
import type { QcConfig } from "../../analysis/qc/config.js";
import type { BatchSummary } from "../../analysis/qc/result.js";
import { yieldPeriodically } from "../../base/pause.js";
import { Spool } from "../../engine/spool.js";
import { Scratch } from "../../input/scratch.js";
import type { Skip } from "../../input/skips.js";

export interface JudgedBatch<Session extends JudgedSession = JudgedSession> {
  /** A job's outputs. Whatever they hold beside `facts` is handed on. */
  readonly sessions: AsyncIterable<Session>;
  /** It is whole once the sessions have ended. */
  readonly skipped: readonly Skip[];
  /** Adds to `skipped`. It is told of the sessions that their agent keeps twice. */
  readonly onSkip: (skip: Skip) => void;
  readonly config: QcConfig;
}

/**
 * A verdict depends on the whole batch, so all sessions wait, on disk where they are many. `onSession` then gets each
 * with its final result, in the batch's order.
 */
export async function settleBatch<Session extends JudgedSession>(
  { sessions, skipped, onSkip, config }: JudgedBatch<Session>,
  onSession: (session: Settled<Session>) => unknown,
): Promise<BatchSummary> {
  const scratch = new Scratch();
  const held = new Spool<Settled<Session>>(scratch);
  try {
    const tally = new BatchTally<Session>({ config }, held);
    for await (const session of sessions) tally.add(session);
    const settled = tally.settle(skipped, onSkip);
    for (let next = settled.next(); ; next = settled.next()) {
      if (next.done) return next.value;
      await onSession(next.value);
      await yieldPeriodically();
    }
  } finally {
    held.close();
    scratch.remove();
  }
}
