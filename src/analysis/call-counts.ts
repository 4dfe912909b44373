// How calls ended. The gate's error rate, the transcript and the model's view all count by this.
import { failureOf } from "../model/messages.js";
import type { Result, ThreadView } from "../model/run/thread.js";
import { isBenignExit } from "./benign-exits.js";

export interface CallCounts {
  readonly calls: number;
  /** The results of calls that were neither refused nor cancelled. The next two are among them. */
  readonly ran: number;
  readonly failed: number;
  /** Marked as failed, though nothing went wrong, as where a search finds nothing. */
  readonly benign: number;
  readonly refused: number;
  readonly cancelled: number;
}

export function endingOf(result: Result): "failed" | "benign" | "refused" | "cancelled" | undefined {
  const failure = failureOf(result.part);
  return failure === "failed" && isBenignExit(result) ? "benign" : failure;
}

export function countCalls(threads: readonly Pick<ThreadView, "calls" | "results">[]): CallCounts {
  const counts = { calls: 0, ran: 0, failed: 0, benign: 0, refused: 0, cancelled: 0 };
  for (const { calls, results } of threads) {
    counts.calls += calls.length;
    for (const ending of results.map(endingOf)) {
      if (ending) counts[ending]++;
      if (ending !== "refused" && ending !== "cancelled") counts.ran++;
    }
  }
  return counts;
}

/** Without what a fork inherited, as `inspect` counts calls. */
export function countOwnCalls(threads: readonly ThreadView[]): CallCounts {
  const isOwn = ({ message }: Pick<Result, "message">): boolean => !message.inherited;
  return countCalls(
    threads.map(({ calls, results }) => ({ calls: calls.filter(isOwn), results: results.filter(isOwn) })),
  );
}
