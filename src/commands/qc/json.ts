// The quality gate's report as JSON, in one language.

import type { Finding, Metrics } from "../../analysis/qc/check.js";
import {
  type BatchSummary,
  type CheckResult,
  isSubset,
  type QcReport,
  type SessionResult,
  uncheckedIn,
} from "../../analysis/qc/result.js";
import { unlessEmpty } from "../../base/collections.js";
import type { Language } from "../../base/languages.js";
import { reasonIn } from "../../input/skips.js";
import { skipAdvice } from "../../reports/qc-labels.js";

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
  /** The ids of the fatal checks that could not run, if there are any. */
  readonly unchecked?: readonly string[];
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
    unchecked: unlessEmpty(uncheckedIn({ checks }).map(({ id }) => id)),
    checks: checks.map((check) => checkJson(check, language)),
  };
}

function batchJson(batch: BatchSummary, language: Language): WithCheckJson<BatchSummary> {
  const commonFailures = batch.commonFailures?.map((failure) => ({
    ...failure,
    nextStep: skipAdvice(failure.id)?.[language],
  }));
  return { ...batch, commonFailures, checks: batch.checks.map((check) => checkJson(check, language)) };
}

/** With a line for each result. Given only some results, it says so, since the rest is still of the whole batch. */
export function* qcJson(report: QcReport, language: Language): Iterable<string> {
  const { name, config, results, batch, skipped } = report;
  yield `{\n"schemaVersion": 1,\n"config": ${JSON.stringify(config)},\n`;
  if (name !== undefined) yield `"name": ${JSON.stringify(name)},\n`;
  if (isSubset(report)) yield `"subset": true,\n`;
  yield `"results": [`;
  for (const [index, result] of results.entries()) {
    yield `${index > 0 ? "," : ""}\n${JSON.stringify(sessionJson(result, language))}`;
  }
  yield `\n],\n"skipped": [`;
  for (const [index, skip] of skipped.entries())
    yield `${index > 0 ? "," : ""}\n${JSON.stringify({ ...skip, reason: reasonIn(skip, language) })}`;
  yield `\n],\n"batch": ${JSON.stringify(batchJson(batch, language), null, 2)}\n}\n`;
}
