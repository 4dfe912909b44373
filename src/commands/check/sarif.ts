// SARIF 2.1.0 for code scanning. A finding is a result; what was not checked, or is only counted, is a notification.

import { createHash } from "node:crypto";
import type { Finding } from "../../analysis/lint/lint.js";
import { alarmsIn, type CheckReport, notesIn, type TraceReport } from "../../analysis/lint/report.js";
import type { RunnableRule, Tier } from "../../analysis/lint/rule.js";
import { Counter } from "../../base/counter.js";
import type { Warn } from "../../base/errors.js";
import { type JsonObject, toJson } from "../../base/json.js";
import { VERSION } from "../../base/version.js";
import { shortened } from "../../base/words.js";
import { GRAVEST_FIRST, gapSentence, whyNotRead } from "../../reports/lint.js";
import { liesIn, placeInWords, withSlashes } from "../../reports/place.js";
import { type Entries, type Entry, type Level, withinLimits } from "./sarif-limits.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

const LEVELS: Readonly<Record<Tier, Level>> = { hard_defect: "error", hard_event: "warning", candidate: "note" };

/** GitHub's limit for a rule's descriptions. */
const LONGEST_DESCRIPTION = 1024;
/** A message may quote a schema's whole `enum`, and many such would crowd out other results. */
const LONGEST_MESSAGE = 4000;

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
function messageOf(whole: string): JsonObject {
  const text = shortened(whole, LONGEST_MESSAGE);
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}

function descriptorOf({ id, findingType, title, explanation, tiers }: RunnableRule): JsonObject {
  return {
    id,
    name: findingType.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: shortened(title.en, LONGEST_DESCRIPTION) },
    fullDescription: { text: shortened(explanation.en, LONGEST_DESCRIPTION) },
    help: { text: explanation.en },
    defaultConfiguration: { level: LEVELS[GRAVEST_FIRST.find((tier) => tiers.includes(tier)) ?? "candidate"] },
  };
}

function resultsOf({ inspection: { input }, runId, findings }: TraceReport, rules: readonly RunnableRule[]): Entry[] {
  const seen = new Counter();
  return alarmsIn(findings).map(
    ({ rule, tier, summary, loc, evidence, findingType, possibleFalsePositive }: Finding) => {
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
    },
  );
}

function notification(level: Level, text: string, input: string): Entry {
  return { level, message: messageOf(text), locations: locationsIn(input) };
}

function notificationsOf({ inspection, findings, gateFailures, suppressions }: TraceReport): Entry[] {
  const gaps = suppressions.filter(({ gap }) => gap !== "not_applicable");
  const notes = new Set([
    ...gaps.map((gap) => `${gap.rule}: ${gapSentence(gap).en}`),
    ...notesIn(findings).map(({ rule, summary }) => `${rule}: ${summary}`),
  ]);
  return [
    ...gateFailures.map((text) => notification("error", text, inspection.input)),
    ...(inspection.verdict === "partial" ? [notification("warning", whyNotRead(inspection).en, inspection.input)] : []),
    ...[...notes].map((text) => notification("note", text, inspection.input)),
  ];
}

/** Accepted findings are left out, since GitHub raises an alert even for a result that is marked as suppressed. */
export function sarifReport(
  { reports, unlinted, skipped, exitCode }: CheckReport,
  rules: readonly RunnableRule[],
  warn?: Warn,
): string {
  const all: Entries = {
    results: reports.flatMap((report) => resultsOf(report, rules)),
    notifications: [
      ...unlinted.map((input) => notification("error", whyNotRead(input).en, input.input)),
      ...skipped.map(({ input, reason }) => notification("note", `Not read: ${reason}.`, input)),
      ...reports.flatMap(notificationsOf),
    ],
  };
  const { text, omissions } = withinLimits(all, ({ results, notifications }, sentences) => {
    const invocation = {
      // This says that the analysis ran, and not that it found nothing.
      executionSuccessful: unlinted.length === 0,
      exitCode,
      toolExecutionNotifications: [
        ...sentences.map((sentence) => ({ level: "warning", message: messageOf(sentence.en) })),
        ...notifications,
      ],
    };
    const driver = { name: "trajkit", version: VERSION, rules: rules.map(descriptorOf) };
    const run = { tool: { driver }, invocations: [invocation], results };
    return `${toJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, 2)}\n`;
  });
  for (const omission of omissions) warn?.(omission);
  return text;
}
