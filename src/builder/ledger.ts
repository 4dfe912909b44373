import { getOrCreate } from "../base/collections.js";
import type { Damage, DamagedType, Ledger, UnknownType } from "../model/document.js";
import type { Loc } from "../model/values.js";
import type { Fate } from "./fate.js";

/** At most this many locations are listed for each unknown or damaged type. The count is not capped. */
export const LISTED_PLACES = 100;

function countAt(entry: UnknownType | DamagedType, loc: Loc): void {
  if (++entry.count <= LISTED_PLACES) entry.locs.push(loc);
}

export class LedgerBuilder {
  readonly #counts = { mapped: 0, noise: 0, repeated: 0, unknown: 0, damaged: 0 };
  readonly #noise = new Map<string, number>();
  readonly #unknown = new Map<string, UnknownType>();
  readonly #damaged = new Map<Damage, DamagedType>();
  #total = 0;

  add(loc: Loc, fate: Fate): void {
    this.#total++;
    this.#counts[fate.kind]++;
    if (fate.kind === "noise") this.#noise.set(fate.type, (this.#noise.get(fate.type) ?? 0) + 1);
    else if (fate.kind === "unknown") {
      const { level, type } = fate;
      countAt(
        getOrCreate(this.#unknown, `${level} ${type}`, () => ({ level, type, count: 0, locs: [] })),
        loc,
      );
    } else if (fate.kind === "damaged") {
      const { type } = fate;
      countAt(
        getOrCreate(this.#damaged, type, () => ({ type, count: 0, locs: [] })),
        loc,
      );
    }
  }

  build(): Ledger {
    return {
      total: this.#total,
      ...this.#counts,
      noiseTypes: Object.fromEntries(this.#noise),
      unknownTypes: [...this.#unknown.values()],
      damagedTypes: [...this.#damaged.values()],
    };
  }
}
