// How often an agent recovers from each kind of fault.
import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { wilson } from "../analysis/statistics/wilson.js";
import { UsageError } from "../base/errors.js";
import { oneOf } from "../base/one-of.js";
import { FAULTS, type FaultName } from "./faults.js";
import { runOnce, type Trial, type TrialPlan } from "./run.js";
import { assertScenario, type Scenario } from "./scenario.js";

export interface ScorecardOptions {
  readonly faults?: readonly FaultName[];
  /** Runs for each fault. */
  readonly runs?: number;
  /** The seed of the baseline and of each fault's first run. Later runs count up from it. */
  readonly seed?: number;
  /** The tool whose first call gets the fault. By default, every tool's does. */
  readonly target?: string;
  readonly maxCalls?: number;
  readonly timeoutMs?: number;
}

export const DEFAULTS = {
  faults: ["timeout", "error", "rate_limit"],
  runs: 1,
  seed: 0,
  maxCalls: 100,
  timeoutMs: 60_000,
} as const satisfies ScorecardOptions;

export interface Recovery {
  readonly fault: FaultName;
  readonly recovered: number;
  readonly total: number;
  /** Null when no run met the fault. */
  readonly rate: number | null;
  /** The 95% Wilson interval. */
  readonly interval: readonly [low: number, high: number];
  /** Several runs all had the same calls, results and reply, so they are no more evidence than one. */
  readonly identical: boolean;
  /** Runs that passed without meeting the fault. They are not in `total`. */
  readonly unexposed: number;
  readonly failures: readonly { readonly seed: number; readonly problems: readonly string[] }[];
}

export interface Scorecard {
  readonly schemaVersion: 1;
  readonly scenario: string;
  /** `correctness` means that the oracle judged the runs. `behavioral` only means that the agent gave a reply. */
  readonly mode: "correctness" | "behavioral";
  readonly seed: number;
  readonly baseline: { readonly ok: boolean; readonly problems: readonly string[] };
  /** Empty when the baseline failed. */
  readonly results: readonly Recovery[];
}

const MOST = 2 ** 31 - 1;

function whole(name: string, value: number, least: number): number {
  if (Number.isInteger(value) && value >= least && value <= MOST) return value;
  throw new UsageError({
    en: `${name} must be a whole number from ${least} to ${MOST}.`,
    zh: `${name} 必须是 ${least} 到 ${MOST} 之间的整数。`,
  });
}

/** `inspect`, since a user's values need not be JSON. */
function fingerprint(run: Trial): string {
  const text = inspect(run, { depth: null, maxArrayLength: null, maxStringLength: null, sorted: true });
  return createHash("sha256").update(text).digest("hex");
}

async function measure(scenario: Scenario, fault: FaultName, runs: number, plan: TrialPlan): Promise<Recovery> {
  const failures: Recovery["failures"][number][] = [];
  const distinct = new Set<string>();
  let recovered = 0;
  for (let seed = plan.seed; seed < plan.seed + runs; seed++) {
    const run = await runOnce(scenario, { ...plan, seed, fault: FAULTS[fault] });
    if (run.problems.length > 0) failures.push({ seed, problems: run.problems });
    else if (run.calls.some(({ injected }) => injected)) recovered++;
    else continue;
    distinct.add(fingerprint(run));
  }
  const total = recovered + failures.length;
  return {
    fault,
    recovered,
    total,
    rate: total > 0 ? recovered / total : null,
    interval: wilson(recovered, total),
    identical: total > 1 && distinct.size === 1,
    unexposed: runs - total,
    failures,
  };
}

/** Runs a scenario with no fault, and if that passes, measures its recovery from each fault. */
export async function scorecard<State>(scenario: Scenario<State>, options: ScorecardOptions = {}): Promise<Scorecard> {
  const checked: unknown = scenario;
  assertScenario(checked);
  const faults = new Set(options.faults ?? DEFAULTS.faults);
  if (faults.size === 0)
    throw new UsageError({
      en: `Name at least one fault: ${Object.keys(FAULTS).join(", ")}.`,
      zh: `请至少指定一种故障：${Object.keys(FAULTS).join("、")}。`,
    });
  for (const fault of faults) oneOf("fault", fault, Object.keys(FAULTS));
  if (options.target !== undefined) oneOf("tool", options.target, Object.keys(scenario.tools));
  const runs = whole("The number of runs", options.runs ?? DEFAULTS.runs, 1);
  const plan: TrialPlan = {
    seed: whole("The seed", options.seed ?? DEFAULTS.seed, 0),
    target: options.target,
    maxCalls: whole("The limit on calls", options.maxCalls ?? DEFAULTS.maxCalls, 1),
    timeoutMs: whole("The time limit", options.timeoutMs ?? DEFAULTS.timeoutMs, 1),
  };
  const { problems } = await runOnce(checked, plan);
  const baseline = { ok: problems.length === 0, problems };
  const results: Recovery[] = [];
  if (baseline.ok) for (const fault of faults) results.push(await measure(checked, fault, runs, plan));
  return {
    schemaVersion: 1,
    scenario: scenario.name,
    mode: scenario.oracle ? "correctness" : "behavioral",
    seed: plan.seed,
    baseline,
    results,
  };
}
