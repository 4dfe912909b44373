// The totals that a log states of itself.
import { groupBy } from "../../base/collections.js";
import { addCounts, totalUsage, usageBeyond } from "../../model/usage.js";
import type { Loc, SideCall, Usage } from "../../model/values.js";

export interface Total {
  /** Absent where it is for all models. */
  readonly model?: string;
  /** Counted as the source counts its calls. */
  readonly usage?: Usage;
  /** In US dollars. */
  readonly cost?: number;
}

export interface Statement {
  readonly loc: Loc;
  readonly totals: readonly Total[];
  /** Input and output in one figure. It cannot be split, so it is only compared. */
  readonly totalTokens?: number;
  /** A main thread's totals may be those of the whole session. With `either`, their size decides. */
  readonly scope?: "thread" | "session" | "either";
  /** In a fork, they may go on from those of its origin. */
  readonly mayInherit?: boolean;
  /** The input tokens of a fork's origin, which the reader took out of them. */
  readonly inheritedInput?: number;
  /** The side calls that they leave out. */
  readonly omits?: readonly SideCall["purpose"][];
  /** What they hold beyond the calls may be another run's, or of an unnamed model. It is reported, and not counted. */
  readonly onlyCompared?: boolean;
  /** How many messages the thread had when they were stated, where more may follow. */
  readonly seq?: number;
}

/** One total for each model. */
export function byModel(totals: readonly Total[]): Total[] {
  return Array.from(
    groupBy(totals, ({ model }) => model),
    ([model, same]) => ({ model, usage: totalUsage(same), cost: addCounts(...same.map(({ cost }) => cost)) }),
  );
}

/** What `totals` hold beyond `earlier` ones. */
export function totalsSince(totals: readonly Total[], earlier: readonly Total[]): Total[] {
  const before = new Map(earlier.map((total) => [total.model, total]));
  return totals.map(({ model, usage, cost }) => ({
    model,
    usage: usage && usageBeyond(usage, before.get(model)?.usage),
    cost: cost && cost - (before.get(model)?.cost ?? 0),
  }));
}

export const inputIn = (totals: readonly Total[]): number => totalUsage(totals)?.inputTokens ?? 0;

/** Totals that an agent writes again and again. Some releases carry them across a resume, and others start anew. */
export class RunningTotals {
  #closed: readonly Total[] = [];
  #latest: readonly Total[] = [];
  #size = 0;

  /**
   * `size` measures `totals`, as a count of requests or of tokens. `seen` is the same measure of the calls that the
   * log shows since the agent last started or stated its totals. Returns the totals of all so far.
   */
  note(totals: readonly Total[], seen = 0, size = inputIn(totals)): Total[] {
    // A run that crashed may state zeros.
    if (size > 0 || this.#size === 0) {
      if (size < this.#size + seen) this.#closed = byModel([...this.#closed, ...this.#latest]);
      this.#latest = totals;
      this.#size = size;
    }
    return byModel([...this.#closed, ...this.#latest]);
  }
}
