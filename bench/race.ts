// Runs the contenders on one load in rounds, so that a slowdown of the machine affects all of them alike.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../src/base/collections.js";
import { type Contender, type ContenderJobs, type Job, verify } from "./contender.js";
import type { Format, Load } from "./loads/load.js";
import { type Cost, measure } from "./measure.js";

type Problem = "not installed" | "failed";

export interface Result {
  readonly label: string;
  readonly costs: Cost[];
  /** Why it has no figures. */
  problem?: Problem;
}

/** A contender runs until it has reached either limit. */
export interface Limits {
  readonly runs: number;
  readonly seconds: number;
}

interface Race {
  readonly contenders: Contender[];
  readonly load: Load;
  readonly format: Format;
  readonly limits: Limits;
  /** Where the contenders' homes are made. */
  readonly scratch: string;
}

function logProblem(problem: Problem, label: string, error: unknown): Problem {
  console.error(`  ${label} ${problem}: ${error instanceof Error ? error.message : error}`);
  return problem;
}

async function runVerified(job: Job, load: Load, home: string): Promise<Cost> {
  const { stdout, ...cost } = await measure(job, home);
  verify(job.readTotals(stdout, home), load.totals);
  return cost;
}

/** Every run has a new HOME, so that none gains from what an earlier one cached. */
async function runOnce({ timed, audit }: ContenderJobs, result: Result, load: Load, scratch: string): Promise<void> {
  const home = mkdtempSync(join(scratch, "home-"));
  try {
    const cost = await runVerified(timed, load, home);
    if (audit && result.costs.length === 0) await runVerified(audit, load, home);
    result.costs.push(cost);
    console.error(`  ${result.label}: ${cost.wallSeconds.toFixed(2)} s`);
  } catch (error) {
    result.problem = logProblem("failed", result.label, error);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function tryPrepare(contender: Contender, load: Load, format: Format): { jobs?: ContenderJobs; result: Result } {
  try {
    const jobs = contender.prepare(load, format);
    return { jobs, result: { label: jobs.label, costs: [] } };
  } catch (error) {
    return { result: { label: contender.id, costs: [], problem: logProblem("not installed", contender.id, error) } };
  }
}

export async function race({ contenders, load, format, limits, scratch }: Race): Promise<Result[]> {
  const prepared = contenders.map((contender) => tryPrepare(contender, load, format));
  for (let round = 0; round < limits.runs; round++) {
    for (const { jobs, result } of prepared) {
      const spent = sum(result.costs.map(({ wallSeconds }) => wallSeconds));
      if (jobs && !result.problem && spent < limits.seconds) await runOnce(jobs, result, load, scratch);
    }
  }
  return prepared.map(({ result }) => result);
}
