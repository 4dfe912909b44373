import type { Linter } from "../../analysis/lint/linter.js";
import type { LintSettings } from "../../analysis/lint/setup.js";
import type { JudgedSession } from "../../analysis/qc/aggregation.js";
import type { QcConfig } from "../../analysis/qc/config.js";
import { type SessionResult, withStatus } from "../../analysis/qc/result.js";
import { sum } from "../../base/collections.js";
import { Counter } from "../../base/counter.js";
import type { Job } from "../../engine/job.js";
import type { Inspection, Reading } from "../../inspect/reading.js";
import type { Model } from "../../model/document.js";
import { type Redaction, redact, textRedactor } from "../../privacy/redact.js";
import { writerFor } from "../../writers/table.js";
import type { WriteOptions } from "../../writers/writer.js";
import { type Given, withGiven } from "./given.js";
import type { Drop, ManifestEntry } from "./manifest.js";
import { maskedEntry, redactedEntry } from "./redacted-entry.js";
import { hidesPaths, type RedactionSettings, redactionsFor } from "./redaction.js";
import { type Rendered, render } from "./render.js";
import { defectiveReplies, failedChecks, maskedReplies, withReports } from "./review.js";

export interface ConvertSettings extends WriteOptions, RedactionSettings, Given {
  readonly passing: boolean;
  readonly resolved?: boolean;
  readonly maskFindings: boolean;
  /** Present where the gate is to run. */
  readonly gate?: QcConfig;
  /** Present where the linter is to run. */
  readonly lint?: LintSettings;
  /** A finding of its rules drops a run. They run even where the project has left them out of `lint`. */
  readonly dropLint?: LintSettings;
}

export interface Converted {
  readonly entry: ManifestEntry;
  /** Present where the session is kept. */
  readonly rendered?: Rendered;
}

/** With `passing` it is a judged session too. */
export interface Output extends Converted, Partial<JudgedSession> {
  readonly inspection: Inspection;
}

function entryOf({ inspection: { input, session, verdict, reasons }, model }: Reading, dropped?: Drop): ManifestEntry {
  const why = verdict === "ok" ? undefined : reasons;
  return { input, session, verdict, kept: !dropped, dropped, reasons: why, provenance: model?.provenance };
}

function droppedByOutcome(reading: Reading): ManifestEntry | undefined {
  const { outcome } = reading.inspection;
  return outcome?.resolved ? undefined : entryOf(reading, outcome ? "unresolved" : "unscored");
}

function droppedByFindings(reading: Reading, linter: Linter | undefined): ManifestEntry | undefined {
  if (!linter) return undefined;
  const linted = linter(reading);
  if ("unlinted" in linted) return entryOf(reading, "unlinted");
  if (linted.findings.length === 0) return undefined;
  const byRule = new Counter();
  for (const { rule } of linted.findings) byRule.add(rule);
  return { ...entryOf(reading, "findings"), findings: byRule.byName() };
}

function countsOf(replaced: Record<string, number> | undefined): Pick<ManifestEntry, "redacted" | "redactedKinds"> {
  return { redacted: replaced && sum(Object.values(replaced)), redactedKinds: replaced };
}

export const job: Job<ConvertSettings, Output> = {
  name: "convert",
  fingerprint: true,
  isDelivery: ({ passing }) => passing,
  async prepare(settings, plugins) {
    const writer = writerFor(settings.to);
    const redactionFor = redactionsFor(settings);
    // Each is loaded only when it is needed.
    const gate =
      settings.gate && (await import("../../analysis/qc/judge.js")).createGate(settings.gate, plugins.checks);
    const { batchFactsOf } = settings.passing ? await import("../../analysis/qc/batch/facts.js") : {};
    const linterFor = async (lint: LintSettings | undefined): Promise<Linter | undefined> =>
      lint && (await import("../../analysis/lint/linter.js")).createLinter(lint, plugins);
    const [linter, dropLinter] = [await linterFor(settings.lint), await linterFor(settings.dropLint)];
    const { addActions } = writer.holdsActions ? await import("../../analysis/actions/fields.js") : {};
    const { selectRules } = writer.holdsFindings ? await import("../../analysis/lint/choices.js") : {};
    const rules = selectRules?.(undefined, plugins);

    const filtering = settings.passing ? settings.gate : undefined;

    function convert(
      reading: Reading,
      given: Model | undefined,
      judged?: SessionResult,
      redaction?: Redaction,
    ): Converted {
      if (!given) return { entry: entryOf(reading, "unread") };
      if (settings.passing && judged?.passed === false)
        return { entry: { ...entryOf(reading, "failed"), failedChecks: failedChecks(judged) } };
      const attempt = linter?.(reading);
      const linted = attempt && "run" in attempt ? attempt : undefined;
      if (settings.maskFindings && !linted) return { entry: entryOf(reading, "unlinted") };

      const masked = settings.maskFindings && linted ? defectiveReplies(linted) : undefined;
      // Actions and findings go in first, so that redaction covers them too.
      addActions?.(given);
      const whole = writer.holdsFindings ? withReports(given, linted, judged) : given;
      const { model, replaced } = redaction ? redact(whole, redaction) : { model: whole, replaced: undefined };
      const { rendered, counts } = render(writer, model, {
        ...settings,
        addedChecks: plugins.checks,
        rules,
        judged,
        unredacted: given,
        masked: maskedReplies(given, masked, filtering),
      });
      if (rendered.lines === 0) return { entry: { ...entryOf(reading, "empty"), masked, ...counts } };
      return { entry: { ...entryOf({ ...reading, model }), masked, ...countsOf(replaced), ...counts }, rendered };
    }

    return (reading, file) => {
      const given = reading.model && withGiven(reading.model, settings);
      const redaction = redactionFor(file, given);
      const judged = gate?.(reading);
      const unwanted =
        given && ((settings.resolved && droppedByOutcome(reading)) || droppedByFindings(reading, dropLinter));
      const { entry, rendered }: Converted = unwanted
        ? { entry: unwanted }
        : convert(reading, given, judged, redaction);
      const shown = hidesPaths(settings)
        ? redactedEntry(entry, redaction && textRedactor(redaction, reading.model))
        : maskedEntry(entry);
      const output = { entry: shown, rendered, inspection: reading.inspection };
      if (!judged || !batchFactsOf) return output;
      const result = { ...judged, checks: withStatus(judged.checks, "fail") };
      return { ...output, result, facts: batchFactsOf(reading) };
    };
  },
};
