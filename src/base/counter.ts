import { compareText } from "./collections.js";

/** Most frequent first. */
export type Ranking = readonly { readonly name: string; readonly count: number }[];

/** How often each name has occurred. */
export class Counter {
  readonly #counts = new Map<string, number>();

  /** Returns the name's count so far. */
  add(name: string, count = 1): number {
    const total = (this.#counts.get(name) ?? 0) + count;
    if (total > 0) this.#counts.set(name, total);
    return total;
  }

  countOf(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  ranking(): Ranking {
    return Array.from(this.#counts, ([name, count]) => ({ name, count })).sort(
      (a, b) => b.count - a.count || compareText(a.name, b.name),
    );
  }

  /** The ranking as an object. */
  byName(): Record<string, number> {
    return Object.fromEntries(this.ranking().map(({ name, count }) => [name, count]));
  }
}
