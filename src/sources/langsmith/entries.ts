// The runs in each of LangSmith's exports.
import { asArray, asName, asString, type JsonObject } from "../../base/json.js";
import { MALFORMED, noise, unknown } from "../../builder/fate.js";
import { messageKeys } from "../../builder/known-keys.js";
import { itemsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import { entriesIn, type PieceOrFate } from "../shared/spans/pieces.js";

/** The lists of a batch body, and of a page of the query API. */
export const RUN_LISTS = ["post", "patch", "runs"] as const;

const BATCH = messageKeys({ known: [...RUN_LISTS, "parsed_query"] });

/** `dotted_order` has one `<start time>Z<id>` for each ancestor, and one for the run itself. */
function lineageOf(run: JsonObject): string[] {
  return (asString(run.dotted_order)?.split(".") ?? []).map((step) => step.slice(step.indexOf("Z") + 1));
}

function runEntries(run: JsonObject, loc: Loc, isPatch: boolean, holder?: string): PieceOrFate[] {
  const lineage = lineageOf(run);
  const id = asName(run.id ?? run.run_id ?? lineage.at(-1));
  if (id === undefined) return [{ loc, fate: run.run_type || isPatch ? MALFORMED : unknown(run.operation) }];
  const { child_runs: children, ...fields } = run;
  const traceId = asName(run.trace_id ?? lineage[0]);
  const parentId = asName(run.parent_run_id ?? holder ?? lineage.at(-2));
  const inside = entriesIn(itemsOf(children, loc, "child_runs"), (child, at) => runEntries(child, at, false, id));
  return [{ loc, id, traceId, parentId, fields, isUpdate: isPatch }, ...inside];
}

export function entriesOf(record: JsonObject, loc: Loc): PieceOrFate[] {
  const lists = RUN_LISTS.filter((key) => Array.isArray(record[key]));
  if (lists.length === 0) return runEntries(record, loc, record.operation === "patch");
  if (lists.every((key) => asArray(record[key]).length === 0)) return [{ loc, fate: noise("empty-list") }];
  const entries = lists.flatMap((key) => [
    ...entriesIn(itemsOf(record[key], loc, key), (run, at) => runEntries(run, at, key === "patch")),
  ]);
  const stray = BATCH(record);
  return stray === undefined ? entries : [...entries, { loc, fate: unknown(stray, "field") }];
}
