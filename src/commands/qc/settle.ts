// The one way from judged sessions to final results. The command, the library, `merge` and the server all take it.
import { BatchTally, type JudgedSession, type Settled } from "../../analysis/qc/aggregation.js";
import type { QcConfig } from "../../analysis/qc/config.js";
import type { BatchSummary } from "../../analysis/qc/result.js";
import { yieldPeriodically } from "../../base/pause.js";
import { Spool } from "../../engine/spool.js";
import type { BatchName } from "../../input/batch-name.js";
import { Scratch } from "../../input/scratch.js";
import type { Skip } from "../../input/skips.js";
import type { OutputFiles } from "../../output/guard.js";
import type { SeenFile } from "./seen-file.js";

export interface JudgedBatch<Session extends JudgedSession = JudgedSession> {
  /** A job's outputs. Whatever they hold beside `facts` is handed on. */
  readonly sessions: AsyncIterable<Session>;
  /** It is whole once the sessions have ended. */
  readonly skipped: readonly Skip[];
  /** Adds to `skipped`. It is told of the sessions that their agent keeps twice. */
  readonly onSkip: (skip: Skip) => void;
  readonly config: QcConfig;
  /** The batch is compared with it, and added to it. The caller saves it once all else has worked. */
  readonly seen?: SeenFile;
}

/**
 * A verdict depends on the whole batch, so all sessions wait, on disk where they are many. `onSession` then gets each
 * with its final result, in the batch's order.
 */
export async function settleBatch<Session extends JudgedSession>(
  { sessions, skipped, onSkip, config, seen }: JudgedBatch<Session>,
  onSession: (session: Settled<Session>) => unknown,
): Promise<BatchSummary> {
  const scratch = new Scratch();
  const spools: Pick<Spool<unknown>, "close">[] = [];
  const newSpool = <Item>(): Spool<Item> => {
    const spool = new Spool<Item>(scratch);
    spools.push(spool);
    return spool;
  };
  try {
    const tally = new BatchTally<Session>({ config }, newSpool);
    for await (const session of sessions) tally.add(session);
    const settled = tally.settle({ skips: skipped, onSkip, deliveries: await seen?.open() });
    for (let next = settled.next(); ; next = settled.next()) {
      if (next.done) return next.value;
      await onSession(next.value);
      await yieldPeriodically();
    }
  } finally {
    for (const spool of spools) spool.close();
    scratch.remove();
  }
}

/** The libraries that it takes are loaded only where there is such a file. Open it before the inputs are listed. */
export async function seenFileAt(
  path: string | undefined,
  batch: BatchName,
  outputs: OutputFiles,
): Promise<SeenFile | undefined> {
  return path === undefined ? undefined : new (await import("./seen-file.js")).SeenFile(path, batch, outputs);
}
