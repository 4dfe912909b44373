// Takes the input's text out of what the page gets. Names of files stay, so that a place can be looked up.
import type { BatchSummary, CheckResult, SessionResult } from "../analysis/qc/result.js";
import { DOCUMENT, type Model } from "../model/document.js";
import type { Scored } from "../model/scored.js";
import { LOC, type Loc } from "../model/values.js";
import { Anchors } from "../privacy/anchors.js";
import { rewrite } from "../privacy/rewrite.js";
import type { Transcript } from "./api.js";

const FILE_NAMES = new Set(["Loc.file", "Provenance.input", "SideFile.file"]);

class PageAnchors extends Anchors {
  override text(text: string, place: string): string {
    return FILE_NAMES.has(place) ? text : super.text(text, place);
  }

  /** A pointer may pass through keys that are the input's data. */
  loc(loc: Loc): Loc {
    return rewrite(LOC, loc, this);
  }

  checks(checks: readonly CheckResult[]): CheckResult[] {
    return checks.map((check) => ({
      ...check,
      findings: check.findings.map(({ message, loc, messageId, quote }) => ({
        message,
        loc: this.loc(loc),
        messageId,
        quote: quote && this.hide(quote),
      })),
    }));
  }
}

export function anchorModel(model: Model, key: string): Model {
  const copy = rewrite(DOCUMENT, model, new PageAnchors(key, model));
  copy.provenance.redacted = "anchor";
  return copy;
}

export function anchorLint(findings: Transcript["lint"], key: string): Transcript["lint"] {
  const anchors = new PageAnchors(key);
  return findings.map((finding) => ({
    ...finding,
    summary: anchors.hide(finding.summary),
    summaryZh: anchors.hide(finding.summaryZh),
    loc: anchors.loc(finding.loc),
  }));
}

/** A task's id is the input's text, and some benchmarks put the whole task in it. */
export function anchorScore<Run extends Scored>(run: Run, key: string): Run {
  const { benchmark, task, outcome } = run;
  const anchors = new PageAnchors(key);
  return {
    ...run,
    benchmark: benchmark && anchors.hide(benchmark),
    task: task && anchors.hide(task),
    outcome: outcome && { ...outcome, loc: anchors.loc(outcome.loc) },
  };
}

export function anchorResult(result: SessionResult, key: string): SessionResult {
  const anchors = new PageAnchors(key);
  return { ...result, loc: anchors.loc(result.loc), checks: anchors.checks(result.checks) };
}

export function anchorSummary(batch: BatchSummary, key: string): BatchSummary {
  const anchors = new PageAnchors(key);
  const clusters = batch.clusters.map((cluster) => ({ ...cluster, quote: anchors.hide(cluster.quote) }));
  return { ...batch, checks: anchors.checks(batch.checks), clusters };
}
