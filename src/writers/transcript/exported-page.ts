// The data that an exported page holds.

import { countCalls } from "../../analysis/call-counts.js";
import { catalogueWith } from "../../analysis/qc/catalogue.js";
import { type SessionResult, uncheckedIn } from "../../analysis/qc/result.js";
import { openingOf, titlesFrom } from "../../analysis/titles.js";
import type { Wording } from "../../base/languages.js";
import type { Model } from "../../model/document.js";
import type { AnalysisReport } from "../../model/metamodel.js";
import { Run } from "../../model/run/run.js";
import type { WriteContext } from "../writer.js";
import { type Annotations, annotationsOf } from "./annotations.js";

export interface GateVerdict {
  readonly passed: boolean;
  /** The titles of the fatal checks that could not run. */
  readonly unchecked: readonly Wording[];
}

export interface ExportedPage extends Annotations {
  readonly model: Model;
  readonly gate?: GateVerdict;
}

/** Anchors hide the ids of checks, which are no text of the input. The records are in the order of the findings. */
function withCheckIds(report: AnalysisReport, judged: SessionResult | undefined): AnalysisReport {
  if (report.kind !== "quality" || !judged) return report;
  const ids = judged.checks.flatMap(({ id, findings }) => findings.map(() => id));
  return { ...report, records: report.records.map((record, at) => ({ ...record, kind: ids[at] ?? record.kind })) };
}

export function exportedPage(
  given: Model,
  { addedChecks = [], rules = [], judged, unredacted = given }: WriteContext,
): ExportedPage {
  const model: Model = {
    ...given,
    // The page is made to be sent on, and the folders are the sender's own.
    provenance: { ...given.provenance, input: given.provenance.input.split(/[\\/]/).at(-1) ?? "" },
    reports: given.reports.map((report) => withCheckIds(report, judged)),
  };
  const checks = catalogueWith(addedChecks);
  const ids = model.reports.flatMap(({ records }) => records.map(({ kind }) => kind));
  const gate = judged && {
    passed: judged.passed,
    unchecked: uncheckedIn(judged).flatMap(({ id }) => checks.find((check) => check.id === id)?.title ?? []),
  };
  const callCounts = countCalls(new Run(unredacted).liveThreads);
  return { model, gate, ...annotationsOf(model, { callCounts, ids, rules, checks }) };
}

export function headingOf(model: Model): string {
  return model.sessions[0]?.title?.trim() || (titlesFrom([openingOf(model)])[0] ?? model.provenance.input);
}
