// The one kind of query that readers can make.

export interface Query {
  /** Columns and the values that they must equal. */
  readonly where?: Readonly<Record<string, string | number>>;
  /** Columns that the table lacks are left out here, as in `columns`. Ties fall in row order. */
  readonly orderBy?: readonly string[];
  readonly columns?: readonly string[];
  readonly limit?: number;
}

export const ROW_ID = "#";

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The binding ends a text at its first NUL and throws on a long integer, so they are fetched as bytes and as text. */
function selection(name: string, alias = name): string {
  const safe = Number.MAX_SAFE_INTEGER;
  return `CASE typeof(${name})
    WHEN 'text' THEN iif(instr(CAST(${name} AS BLOB), x'00'), CAST(${name} AS BLOB), ${name})
    WHEN 'integer' THEN iif(${name} BETWEEN -${safe} AND ${safe}, ${name}, CAST(${name} AS TEXT))
    ELSE ${name} END AS ${alias}`;
}

export interface Table {
  /** Whether each column is declared to hold text. */
  readonly columns: ReadonlyMap<string, boolean>;
  readonly hasRowIds: boolean;
}

export function selectSql(name: string, table: Table, query: Query): string {
  const present = (columns: Iterable<string>): string[] => [...columns].filter((column) => table.columns.has(column));
  // Qualified, so that the name means the stored column, which an index can serve, and not the selected value.
  const stored = (column: string): string => `${quoted(name)}.${quoted(column)}`;
  const selected = [
    selection(table.hasRowIds ? "_rowid_" : "NULL", quoted(ROW_ID)),
    ...present(query.columns ?? table.columns.keys()).map((column) => selection(quoted(column))),
  ];
  const filters = Object.keys(query.where ?? {}).map((column) => `${stored(column)} = ?`);
  const order = [
    ...present(query.orderBy ?? []).map((column) => `${stored(column)} NULLS LAST`),
    ...(table.hasRowIds ? ["_rowid_"] : []),
  ];
  return [
    `SELECT ${selected.join()} FROM ${quoted(name)}`,
    filters.length > 0 ? `WHERE ${filters.join(" AND ")}` : "",
    order.length > 0 ? `ORDER BY ${order.join()}` : "",
    `LIMIT ${query.limit ?? -1}`,
  ].join(" ");
}
