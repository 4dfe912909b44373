// Rules that remove the members a reader never looks at. Some agents fill half of a file with such duplicates.
import { isObject, lookUp } from "../base/json.js";

/** In the order of their numbers in wasm/sieve.ts. `blank` empties a string, and keeps anything else. */
const ACTIONS = ["keep", "drop", "blank"] as const;

/** A table gives the rules for the members of an object, or of each object in a list. `*` is for those that it does not name. */
export type Thinning = (typeof ACTIONS)[number] | { readonly [name: string]: Thinning };

export function thinned(value: unknown, rule: Thinning): unknown {
  if (typeof rule === "string") return rule === "blank" && typeof value === "string" ? "" : value;
  if (Array.isArray(value)) return value.map((item) => thinned(item, rule));
  if (!isObject(value)) return value;
  const kept = Object.entries(value).flatMap(([name, member]) => {
    const inner = lookUp(rule, name) ?? rule["*"] ?? "keep";
    return inner === "drop" ? [] : [[name, thinned(member, inner)]];
  });
  return Object.fromEntries(kept);
}

/** The tables as wasm/sieve.ts reads them, and the number of the record's own rule. */
export function encode(thinning: Thinning): { readonly tables: Uint8Array; readonly root: number } {
  // A table is identified by its offset, so the first offsets are reserved for the actions' numbers.
  const bytes: number[] = ACTIONS.map(() => 0);
  const numberOf = (rule: Thinning): number => {
    if (typeof rule === "string") return ACTIONS.indexOf(rule);
    const { "*": others = "keep", ...named } = rule;
    const table = [...Object.entries(named), ["", others] as const].flatMap(([name, inner]) => {
      const number = numberOf(inner);
      return [number & 0xff, number >> 8, Buffer.byteLength(name), ...Buffer.from(name)];
    });
    return bytes.push(...table) - table.length;
  };
  const root = numberOf(thinning);
  return { tables: Uint8Array.from(bytes), root };
}
