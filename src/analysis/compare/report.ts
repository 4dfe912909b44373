// What `compare --json` prints. Every difference is B − A, and every interval is at 95%.
import type { Skip } from "../../input/skips.js";
import type { Pricing } from "../../prices/cost.js";
import type { Outcomes } from "../outcomes/summary.js";
import type { Interval } from "../statistics/interval.js";

export interface Both<Value> {
  readonly a: Value;
  readonly b: Value;
}

export interface Side {
  readonly inputs: readonly string[];
  /** A trial counts once, with any number of sessions or none. */
  readonly runs: number;
  readonly tasks: number;
  readonly withoutTask: number;
  /** Runs of which no log could be read. Their outcomes count, and they have no other measure. */
  readonly withoutLog: number;
  /** Runs whose log was read in part, so that their counts may be too low. */
  readonly partial: number;
  /** Inputs that were refused, and are no benchmark's trial. They are not among the runs. */
  readonly refused: number;
  /** Of all its runs, as in `stats`. */
  readonly outcomes: Outcomes | null;
  readonly skipped?: readonly Skip[];
}

export interface Paired {
  /** The tasks with an outcome on both sides. The next four divide them. */
  readonly tasks: number;
  /** A resolved them at least once, and B never. */
  readonly onlyA: readonly string[];
  readonly onlyB: readonly string[];
  readonly both: number;
  readonly neither: number;
  /** Two-sided. Null where `tasks` is 0. */
  readonly pValue: number | null;
  /** The tasks on which that side resolved a larger share of its trials. */
  readonly higherInA: number;
  readonly higherInB: number;
  /** Tasks of which that side has no run. */
  readonly missingInA: readonly string[];
  readonly missingInB: readonly string[];
  /** Tasks that both sides ran, and for which one or both have no outcome. */
  readonly unknown: readonly string[];
}

export type Method = "mcnemar" | "bootstrap" | "fisher" | "welch";

/** A task has the mean of its trials, and each task weighs the same. A run without an id stands for a task. */
export interface Difference extends Both<number> {
  readonly difference: number;
  /** Null where too few runs, or no spread among them, leave the error unknown. */
  readonly interval: Interval | null;
  /** The tasks that it rests on. */
  readonly n: Both<number>;
}

export interface RateDifference extends Difference {
  readonly intervals: Both<Interval>;
  readonly method: Method;
  readonly pValue: number | null;
}

/** Null where a side lacks the measure. */
export type Differences<Name extends string = string> = Readonly<Record<Name, Difference | null>>;

export type Amount = "cost" | "tokens" | "inputTokens" | "outputTokens" | "steps" | "toolCalls" | "toolErrors";

export interface Measures extends Differences<Amount> {
  /** Calls in a run. */
  readonly actions: Differences;
  /** Shares of the runs. */
  readonly endings: Differences;
  /** By rule, the share of the runs that have a finding. */
  readonly findings: Differences;
}

export interface Gate {
  readonly result: "passed" | "failed" | "undecided";
  readonly reason: string;
  readonly reasonZh: string;
}

export interface Comparison extends Pricing, Both<Side> {
  readonly schemaVersion: 1;
  readonly ruleVersion: string;
  readonly forced: boolean;
  /** B's resolve rate against A's. It is `unknown` where there is no test. */
  readonly verdict: "better" | "worse" | "not_significant" | "unknown";
  /** Null where the sides have no task in common, and are compared as two distributions. */
  readonly paired: Paired | null;
  readonly resolveRate: RateDifference | null;
  readonly differences: Measures;
  /** Only with `failOn`. */
  readonly gate?: Gate;
}
