// A column is declared once: its type, its meaning and how its value is found.
import type { SchemaElement } from "hyparquet-writer";
import type { Loc, Usage } from "../../model/values.js";

export type Cell = string | number | boolean | null;
export type Row = readonly Cell[];

/** Parquet's types, under the names that SQL gives them. */
export const TYPES = {
  VARCHAR: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  BIGINT: { type: "INT64" },
  DOUBLE: { type: "DOUBLE" },
  BOOLEAN: { type: "BOOLEAN" },
  TIMESTAMPTZ: { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: true, unit: "MILLIS" } },
  TIMESTAMP: { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: false, unit: "MILLIS" } },
} as const satisfies Record<string, Omit<SchemaElement, "name">>;

export interface Heading {
  readonly type: keyof typeof TYPES;
  readonly about: string;
  /** Its values are long and seldom recur, so a dictionary is not worth trying. */
  readonly long?: boolean;
}

export interface Column<From> extends Heading {
  cell(from: From): Cell;
}

export type Columns<From> = Readonly<Record<string, Column<From>>>;
type Getter<From, Value> = (from: From) => Value | undefined;

function columnOf<Value extends Cell>(heading: Omit<Heading, "about">) {
  return <From>(about: string, get: Getter<From, Value>): Column<From> => ({
    ...heading,
    about,
    cell: (from) => get(from) ?? null,
  });
}

export const text = columnOf<string>({ type: "VARCHAR" });
export const longText = columnOf<string>({ type: "VARCHAR", long: true });
export const count = columnOf<number>({ type: "BIGINT" });
export const number = columnOf<number>({ type: "DOUBLE" });
export const flag = columnOf<boolean>({ type: "BOOLEAN" });
const instant = columnOf<number>({ type: "TIMESTAMPTZ" });
const clockTime = columnOf<number>({ type: "TIMESTAMP" });

function epochMs(time: string | undefined): number | undefined {
  const ms = Date.parse(time ?? "");
  return Number.isNaN(ms) ? undefined : ms;
}

/** A time without a zone is no instant, so it has a column of its own. */
export function times<From>(about: string, get: Getter<From, string>): Columns<From> {
  return {
    time: instant(about, (from) => (get(from)?.endsWith("Z") ? epochMs(get(from)) : undefined)),
    local_time: clockTime("In place of `time`, where the source gives no zone.", (from) =>
      get(from)?.endsWith("Z") === false ? epochMs(`${get(from)}Z`) : undefined,
    ),
  };
}

export function tokens<From>(get: Getter<From, Usage>): Columns<From> {
  return {
    input_tokens: count("The whole prompt, cache reads and writes included.", (from) => get(from)?.inputTokens),
    output_tokens: count("All that was generated, reasoning included.", (from) => get(from)?.outputTokens),
    cache_read_tokens: count("The part of the input read from a cache.", (from) => get(from)?.cacheReadTokens),
    cache_write_tokens: count("The part of the input written to a cache.", (from) => get(from)?.cacheWriteTokens),
    reasoning_tokens: count("The part of the output that was reasoning.", (from) => get(from)?.reasoningTokens),
    tokens_estimated: flag("The agent rounded these counts, or made them itself.", (from) => {
      const usage = get(from);
      return usage && usage.estimated === true;
    }),
  };
}

export function place<From>(get: Getter<From, Loc>): Columns<From> {
  return {
    file: text("The file that it came from, relative to the PATH.", (from) => get(from)?.file),
    line: count("Its line, from 1.", (from) => get(from)?.line),
    pointer: text("A JSON Pointer into the document, line or row.", (from) => get(from)?.pointer),
    db_table: text("Its table, in a database.", (from) => get(from)?.table),
    db_row: count("Its row id in that table.", (from) => get(from)?.row),
  };
}

export function rowsOf<From>(columns: Columns<From>, items: readonly From[]): Row[] {
  const list = Object.values(columns);
  return items.map((item) => list.map(({ cell }) => cell(item)));
}
