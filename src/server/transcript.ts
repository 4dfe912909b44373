// The answer of the transcript's route.
import type { CallCounts } from "../analysis/call-counts.js";
import { RULES } from "../analysis/lint/rules/table.js";
import { CATALOGUE, checkTitlesOf } from "../analysis/qc/catalogue.js";
import { BATCH_CHECKS } from "../analysis/qc/checks/table.js";
import type { SessionResult } from "../analysis/qc/result.js";
import { unlessEmpty } from "../base/collections.js";
import type { Model } from "../model/document.js";
import { annotationsOf } from "../writers/transcript/annotations.js";
import type { SessionRow, Transcript } from "./api.js";

const CHECK_TITLES = checkTitlesOf(CATALOGUE);
const BATCH_IDS = BATCH_CHECKS.map(({ id }) => id);

/** All that it is given must be masked or anchored already. */
export function transcriptOf(
  model: Model,
  lint: Transcript["lint"],
  { checks }: SessionResult,
  callCounts: CallCounts,
): Transcript {
  const violated = checks.flatMap(({ id, findings }) => (findings.length > 0 ? id : []));
  const ids = [...lint.map(({ rule }) => rule), ...violated, ...BATCH_IDS];
  const annotations = annotationsOf(model, { callCounts, ids, rules: RULES, checks: CATALOGUE });
  return { model, lint, quality: checks, checkTitles: CHECK_TITLES, ...annotations };
}

export function batchChecksIn({ checks }: SessionResult): SessionRow["batchChecks"] {
  const found = checks.filter(({ id }) => BATCH_IDS.includes(id));
  return unlessEmpty(
    found.map((check) => ({ ...check, findings: check.findings.map(({ quote, ...finding }) => finding) })),
  );
}
