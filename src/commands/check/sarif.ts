// SARIF 2.1.0 for code scanning. A finding is a result; what was not checked is a notification.
import { createHash } from "node:crypto";
import type { Finding, RunnableRule } from "../../analysis/lint/lint.js";
import type { CheckReport, TraceReport } from "../../analysis/lint/report.js";
import type { Tier } from "../../analysis/lint/rule.js";
import { Counter } from "../../base/counter.js";
import { type JsonObject, toJson } from "../../base/json.js";
import { VERSION } from "../../base/version.js";
import { GRAVEST_FIRST, gapSentence, whyNotRead } from "../../reports/lint.js";
import { liesIn, placeInWords, withSlashes } from "../../reports/place.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

const LEVELS: Readonly<Record<Tier, string>> = { hard_defect: "error", hard_event: "warning", candidate: "note" };

function uriOf(input: string): string {
  const path = withSlashes(input).replace(/^(?:\.\/)+/, "");
  const [, drive = "", rest = ""] = /^([a-z]:(?=\/))?(.*)$/is.exec(path) ?? [];
  const encoded = rest
    .replace(/\p{Cs}/gu, "\ufffd")
    .split("/")
    .map(encodeURIComponent)
    .join("/");
  if (drive) return `file:///${drive}${encoded}`;
  if (path.startsWith("//")) return `file:${encoded}`;
  return path.startsWith("/") ? `file://${encoded}` : encoded;
}

/** GitHub shows no result without a line, so the first stands for the whole file. */
function locationsIn(input: string, startLine = 1): JsonObject[] {
  return [{ physicalLocation: { artifactLocation: { uri: uriOf(input) }, region: { startLine } } }];
}

/** In a message, `[text](target)` would be a link. */
const messageOf = (text: string): JsonObject => ({
  text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text,
});

function descriptorOf({ id, findingType, title, explanation, tiers }: RunnableRule): JsonObject {
  return {
    id,
    name: findingType.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: title },
    fullDescription: { text: explanation },
    help: { text: explanation },
    defaultConfiguration: { level: LEVELS[GRAVEST_FIRST.find((tier) => tiers.includes(tier)) ?? "candidate"] },
  };
}

function resultsOf(
  { inspection: { input }, runId, findings }: TraceReport,
  rules: readonly RunnableRule[],
): JsonObject[] {
  const seen = new Counter();
  return findings.map(({ rule, tier, summary, loc, evidence, findingType, possibleFalsePositive }: Finding) => {
    // A side file's path is relative to a PATH that the report does not hold, so the message names it.
    const inInput = liesIn(input, loc);
    const identity = toJson([uriOf(input), runId, rule, evidence.step_indices]);
    const occurrence = seen.add(identity);
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: LEVELS[tier],
      message: messageOf(inInput ? summary : `${summary} (in ${placeInWords(loc)})`),
      locations: locationsIn(input, inInput ? loc.line : undefined),
      partialFingerprints: {
        "trajkitFinding/v1": `${createHash("sha256").update(identity).digest("hex").slice(0, 32)}:${occurrence}`,
      },
      properties: {
        tier,
        finding_type: findingType,
        step_indices: evidence.step_indices,
        ...(possibleFalsePositive && { possible_false_positive: true }),
        run_id: runId,
        loc,
      },
    };
  });
}

function notification(level: string, text: string, input: string): JsonObject {
  return { level, message: messageOf(text), locations: locationsIn(input) };
}

function notificationsOf({ inspection, gateFailures, suppressions }: TraceReport): JsonObject[] {
  const gaps = suppressions.filter(({ gap }) => gap !== "not_applicable");
  const notes = new Set(gaps.map((gap) => `${gap.rule}: ${gapSentence(gap)}`));
  return [
    ...gateFailures.map((text) => notification("error", text, inspection.input)),
    ...(inspection.verdict === "partial" ? [notification("warning", whyNotRead(inspection), inspection.input)] : []),
    ...[...notes].map((text) => notification("note", text, inspection.input)),
  ];
}

/** Accepted findings are left out, since GitHub raises an alert even for a result that is marked as suppressed. */
export function sarifReport({ reports, unlinted, exitCode }: CheckReport, rules: readonly RunnableRule[]): string {
  const invocation = {
    // This says that the analysis ran, and not that it found nothing.
    executionSuccessful: unlinted.length === 0,
    exitCode,
    toolExecutionNotifications: [
      ...unlinted.map((input) => notification("error", whyNotRead(input), input.input)),
      ...reports.flatMap(notificationsOf),
    ],
  };
  const run = {
    tool: { driver: { name: "trajkit", version: VERSION, rules: rules.map(descriptorOf) } },
    invocations: [invocation],
    results: reports.flatMap((report) => resultsOf(report, rules)),
  };
  return `${toJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, 2)}\n`;
}
