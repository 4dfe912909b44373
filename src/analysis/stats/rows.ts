import { compareText } from "../../base/collections.js";
import { addCounts } from "../../model/usage.js";

/** A count that no input recorded is null, never 0. */
export type Row = Readonly<Record<string, string | number | null>>;

/** Rows that add up: those with the same values under `keys` are one, and all their other fields are counts. */
export class Rows<Shape extends Row> {
  readonly #keys: readonly (keyof Shape & string)[];
  readonly #rows = new Map<string, Record<string, Row[string]>>();

  constructor(...keys: readonly (keyof Shape & string)[]) {
    this.#keys = keys;
  }

  add(row: Shape): void {
    const identity = JSON.stringify(this.#keys.map((key) => row[key]));
    const total = this.#rows.get(identity);
    if (!total) {
      this.#rows.set(identity, { ...row });
      return;
    }
    for (const [field, count] of Object.entries(row)) {
      const sofar = total[field];
      if (typeof count === "number")
        total[field] = addCounts(typeof sofar === "number" ? sofar : undefined, count) ?? null;
    }
  }

  /** In an order that does not depend on the order in which they were added. */
  list(): Shape[] {
    return [...this.#rows].sort(([a], [b]) => compareText(a, b)).map(([, row]) => row as Shape);
  }
}
