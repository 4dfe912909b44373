// Which results the table shows, and in what order.

import { type CheckResult, type SessionResult, type Status, withStatus } from "../../../src/analysis/qc/result.js";
import { compareText } from "../../../src/base/collections.js";

export interface Row {
  /** The session's position in the job. */
  readonly index: number;
  readonly result: SessionResult;
  readonly failures: readonly CheckResult[];
  readonly warnings: readonly CheckResult[];
  readonly searchText: string;
}

const SORT_KEYS = {
  result: ({ result }) => Number(result.passed),
  input: ({ result }) => result.input,
  source: ({ result }) => result.source ?? "",
  failures: ({ failures }) => -failures.length,
  warnings: ({ warnings }) => -warnings.length,
} as const satisfies Record<string, (row: Row) => number | string>;

export type Column = keyof typeof SORT_KEYS;

export interface Selection {
  readonly query: string;
  readonly status?: Exclude<Status, "skip">;
  /** The id of a check that must be violated. */
  readonly check?: string;
  readonly column: Column;
  readonly reversed: boolean;
  readonly page: number;
  /** The positions of the rows that are open. */
  readonly opened: readonly number[];
}

export const DEFAULT_SELECTION: Selection = { query: "", column: "result", reversed: false, page: 0, opened: [] };

export function rowsOf(results: readonly SessionResult[]): Row[] {
  return results.map((result, index) => ({
    index,
    result,
    failures: withStatus(result.checks, "fail"),
    warnings: withStatus(result.checks, "warn"),
    searchText: [result.input, result.session, result.source, ...result.models].join(" ").toLowerCase(),
  }));
}

export function selected(rows: readonly Row[], { query, status, check, column, reversed }: Selection): Row[] {
  const text = query.trim().toLowerCase();
  const matches = ({ result, failures, warnings, searchText }: Row): boolean =>
    searchText.includes(text) &&
    (!status || { pass: result.passed, fail: !result.passed, warn: warnings.length > 0 }[status]) &&
    (!check || [...failures, ...warnings].some(({ id }) => id === check));
  const compare = (a: number | string, b: number | string): number =>
    typeof a === "number" ? a - Number(b) : compareText(a, String(b));
  const keyOf = SORT_KEYS[column];
  return rows.filter(matches).sort((a, b) => compare(keyOf(a), keyOf(b)) * (reversed ? -1 : 1));
}
