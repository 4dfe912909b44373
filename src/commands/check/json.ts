// TraceLint's JSON report, with keys of our own beside its keys.
import type { Finding, Suppression } from "../../analysis/lint/lint.js";
import type { CheckReport, TraceReport, Unlinted } from "../../analysis/lint/report.js";
import { unlessEmpty } from "../../base/collections.js";
import { toJson } from "../../base/json.js";
import { inputJson } from "../../reports/lint.js";

function findingJson(finding: Finding): object {
  const { rule, findingType, tier, summary, evidence, possibleFalsePositive, informational, loc } = finding;
  return {
    rule,
    finding_type: findingType,
    tier,
    summary,
    evidence,
    possible_false_positive: possibleFalsePositive,
    informational,
    loc,
  };
}

function suppressionJson({ rule, findingType, gap, reason, evidence }: Suppression): object {
  return {
    rule,
    finding_type: findingType,
    tier: "candidate",
    summary: `${rule} was not checked: ${reason}`,
    evidence,
    possible_false_positive: false,
    suppressed_reason: reason,
    suppressed_category: gap,
  };
}

function unlintedJson(unlinted: Unlinted): object {
  return { ...inputJson(unlinted), next_step: unlinted.nextStep };
}

function reportJson(report: TraceReport): object {
  const ignored = report.ignored.map((finding) => ({ ...findingJson(finding), ignored_reason: finding.reason }));
  return {
    ...inputJson(report.inspection),
    findings: report.findings.map(findingJson),
    exit_code: report.exitCode,
    fail_on: report.failOn === "hard_defect" ? undefined : report.failOn,
    gate_failures: unlessEmpty(report.gateFailures),
    ignored: unlessEmpty(ignored),
    suppressions: unlessEmpty(report.suppressions.map(suppressionJson)),
    coverage: unlessEmpty(report.coverage.map(({ unitZh, ...coverage }) => coverage)),
  };
}

/** A session at a time, since the report of a large batch is longer than a string may be. */
export function* lintJson({ reports, unlinted, skipped, exitCode }: CheckReport): Generator<string, void> {
  const nested = (value: unknown, margin: string): string => toJson(value, 2).replaceAll("\n", `\n${margin}`);
  yield `{\n  "schema_version": 1,\n  "overall_exit": ${exitCode},\n  "reports": [`;
  for (const [index, report] of reports.entries())
    yield `${index > 0 ? "," : ""}\n    ${nested(reportJson(report), "    ")}`;
  yield reports.length > 0 ? "\n  ]" : "]";
  if (unlinted.length > 0) yield `,\n  "unlinted": ${nested(unlinted.map(unlintedJson), "  ")}`;
  if (skipped.length > 0) yield `,\n  "skipped": ${nested(skipped, "  ")}`;
  yield "\n}\n";
}
