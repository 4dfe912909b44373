// One of several runs that share a batch.
import type { Skip } from "../../input/skips.js";
import type { BatchOptions, JobOptions } from "../run-job.js";
import { splitPlan } from "./split.js";

export interface Shard {
  /** From 1 to `count`. */
  readonly index: number;
  readonly count: number;
}

/** What a shard took of the plan. */
export interface Share {
  /** The digest of the whole plan. */
  readonly batch: string;
  readonly tasksInBatch: number;
  /** The place of each of its tasks in the whole plan, from 1. */
  readonly places: readonly number[];
  /** Every shard sees the plan's own skips, and only the first reports them. */
  readonly skips: readonly Skip[];
}

/** Narrows a run to one shard. `onSkip` is then told only of what its tasks skip. */
export function forShard({ index, count }: Shard, options: BatchOptions, onShare: (share: Share) => void): JobOptions {
  let planned = false;
  return {
    ...options,
    onSkip(skip) {
      if (planned) options.onSkip?.(skip);
    },
    select(plan) {
      planned = true;
      const { digest, owners } = splitPlan(plan, count, options.sessions);
      const places = owners.flatMap((owner, place) => (owner === index ? place + 1 : []));
      onShare({ batch: digest, tasksInBatch: owners.length, places, skips: index === 1 ? plan.skips : [] });
      return plan.tasks.filter((_, place) => owners[place] === index);
    },
  };
}
