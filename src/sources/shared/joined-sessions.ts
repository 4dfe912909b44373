import { createHash } from "node:crypto";
import { asObject, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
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
  let own: unknown;
  let isTaken = false;
  // Every record passes through it, and a generator would take several times as long.
  const session: IterableIterator<InputRecord> = {
    [Symbol.iterator]: () => session,
    next() {
      if (isTaken) next = iterator.next();
      const opening = next.done ? undefined : openingOf(asObject(next.value.value));
      own ??= opening;
      isTaken = !next.done && (opening === undefined || opening === own);
      return isTaken ? next : { done: true, value: undefined };
    },
  };
  try {
    for (; !next.done; own = undefined) yield { loc: next.value.loc, records: session };
  } finally {
    iterator.return?.();
  }
}

/** Equal for records that were joined in twice. */
export function digestOf(records: readonly InputRecord[]): string {
  const hash = createHash("sha256");
  for (const { value } of records) hash.update(stringifyJson([value]));
  return hash.digest("base64");
}
