// The quality gate's report as JSON, in one language.

import type { Finding, Metrics } from "../../analysis/qc/check.js";
import type { BatchSummary, CheckResult, QcReport, SessionResult } from "../../analysis/qc/result.js";
import type { Language } from "../../base/languages.js";
import { reasonIn } from "../../input/skips.js";

interface CheckJson extends Omit<CheckResult, "metrics" | "reason" | "findings"> {
  /** Empty where the check was skipped. */
  readonly metrics: Partial<Metrics>;
  readonly reason?: string;
  readonly findings: readonly (Omit<Finding, "message"> & { readonly message: string })[];
}

type WithCheckJson<Owner> = Omit<Owner, "checks"> & { readonly checks: readonly CheckJson[] };

interface SessionJson extends WithCheckJson<SessionResult> {
  /** Present where `forced` is true. */
  readonly notice?: "FORCED";
}

function checkJson(
  { id, status, severity, metrics, reason, unchecked, findings, more }: CheckResult,
  language: Language,
): CheckJson {
  return {
    id,
    status,
    severity,
    metrics: metrics ?? {},
    reason: reason?.[language],
    unchecked,
    findings: findings.map((finding) => ({ ...finding, message: finding.message[language] })),
    more,
  };
}

function sessionJson({ checks, ...session }: SessionResult, language: Language): SessionJson {
  return {
    ...session,
    notice: session.forced ? "FORCED" : undefined,
    checks: checks.map((check) => checkJson(check, language)),
  };
}

function batchJson(batch: BatchSummary, language: Language): WithCheckJson<BatchSummary> {
  return { ...batch, checks: batch.checks.map((check) => checkJson(check, language)) };
}

/** With a line for each result. */
export function* qcJson({ config, results, batch, skipped }: QcReport, language: Language): Iterable<string> {
  yield `{\n"schemaVersion": 1,\n"config": ${JSON.stringify(config)},\n"results": [`;
  for (const [index, result] of results.entries()) {
    yield `${index > 0 ? "," : ""}\n${JSON.stringify(sessionJson(result, language))}`;
  }
  yield `\n],\n"skipped": [`;
  for (const [index, skip] of skipped.entries())
    yield `${index > 0 ? "," : ""}\n${JSON.stringify({ ...skip, reason: reasonIn(skip, language) })}`;
  yield `\n],\n"batch": ${JSON.stringify(batchJson(batch, language), null, 2)}\n}\n`;
}
