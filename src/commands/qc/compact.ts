import type { CheckResult, SessionResult } from "../../analysis/qc/result.js";
import { getOrCreate } from "../../base/collections.js";

const NO_FINDINGS: CheckResult["findings"] = [];

/** A report holds every result, and one that is read back has its own copy of what most of them have in common. */
export function compacter(): (result: SessionResult) => SessionResult {
  const skipped = new Map<string, CheckResult>();
  const compact = (check: CheckResult): CheckResult => {
    if (check.reason) return getOrCreate(skipped, `${check.id} ${check.unchecked} ${check.reason.en}`, () => check);
    return check.findings.length === 0 ? Object.assign(check, { findings: NO_FINDINGS }) : check;
  };
  return (result) => ({ ...result, checks: result.checks.map(compact) });
}
