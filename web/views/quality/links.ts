import type { Finding } from "../../../src/analysis/qc/check.js";
import { liesIn } from "../../../src/reports/place.js";
import { type Entry, viewOf } from "../../sessions/entries.js";
import { currentSelection, queryOf } from "../../sessions/selection.js";
import { hrefOf } from "../../shell/route.js";
import { recordOf } from "../transcript/rows.js";

/** Those that failed come first. */
export const USUAL_SORT = "result";

/** To a finding's message, or else to its line, or the gap at its place. The list beside the transcript gets the table's order. */
export function linkTo(job: string, entry: Entry, finding?: Finding): string {
  const { messageId: message, loc } = finding ?? {};
  const line = message === undefined && loc && liesIn(entry.inspection.input, loc) ? loc.line : undefined;
  const gap = message === undefined && line === undefined && loc ? recordOf(loc) : undefined;
  const order = queryOf({ sort: currentSelection().sort ?? USUAL_SORT });
  return hrefOf({ job, view: viewOf(entry), key: entry.key, message }, { ...order, line: line?.toString(), gap });
}
