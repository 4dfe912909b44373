import type { JudgedSession } from "../../analysis/qc/aggregation.js";
import type { CheckResult } from "../../analysis/qc/result.js";
import { getOrCreate } from "../../base/collections.js";

const NO_FINDINGS: CheckResult["findings"] = [];

/** A report holds every result, and parsing gives each its own copy of what most of them have in common. */
export async function* compacted(sessions: AsyncIterable<JudgedSession>): AsyncGenerator<JudgedSession, void> {
  const skipped = new Map<string, CheckResult>();
  const compact = (check: CheckResult): CheckResult => {
    if (check.reason) return getOrCreate(skipped, `${check.id} ${check.unchecked} ${check.reason.en}`, () => check);
    return check.findings.length === 0 ? Object.assign(check, { findings: NO_FINDINGS }) : check;
  };
  for await (const { result, facts } of sessions)
    yield { result: { ...result, checks: result.checks.map(compact) }, facts };
}
