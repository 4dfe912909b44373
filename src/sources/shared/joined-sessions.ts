import { asObject, type JsonObject } from "../../base/json.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Loc } from "../../model/values.js";

/** What tells the session that a record opens from another, such as a header's id. Undefined if it opens none. */
export type Opening = (record: JsonObject) => unknown;

/** Splits files that were joined, at each record that opens another session. Read each to its end before the next. */
export function* splitSessions(
  records: Iterable<InputRecord>,
  openingOf: Opening,
): Generator<{ loc: Loc; records: Iterable<InputRecord> }, void> {
  const iterator = records[Symbol.iterator]();
  let next = iterator.next();
  function* session(): Generator<InputRecord, void> {
    let own: unknown;
    for (; !next.done; next = iterator.next()) {
      const opening = openingOf(asObject(next.value.value));
      own ??= opening;
      if (opening !== undefined && opening !== own) return;
      yield next.value;
    }
  }
  try {
    while (!next.done) yield { loc: next.value.loc, records: session() };
  } finally {
    iterator.return?.();
  }
}
