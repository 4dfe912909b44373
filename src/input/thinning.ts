// Members of a record that its reader never looks at. Some agents fill half of a file with such copies.
import { isObject, lookUp } from "../base/json.js";

/** By name: whether a member stays, or what stays of it if it is an object. `*` is for the others, which stay by default. */
export type Thinning = { readonly [name: string]: boolean | Thinning };

export function thinned(value: unknown, rules: Thinning): unknown {
  if (!isObject(value)) return value;
  const kept = Object.entries(value).flatMap(([name, member]) => {
    const rule = lookUp(rules, name) ?? rules["*"] ?? true;
    return rule === false ? [] : [[name, rule === true ? member : thinned(member, rule)]];
  });
  return Object.fromEntries(kept);
}

const [KEEP, DROP] = [0, 1];

/** The rules as the tables that wasm/sieve.ts reads, and the offset of the record's own table. */
export function encode(thinning: Thinning | undefined): { readonly tables: Uint8Array; readonly root: number } {
  // No table may have the offset KEEP or DROP.
  const bytes = [0, 0];
  const place = (rule: boolean | Thinning): number => {
    if (typeof rule === "boolean") return rule ? KEEP : DROP;
    const { "*": others = true, ...named } = rule;
    const table = [...Object.entries(named), ["", others] as const].flatMap(([name, inner]) => {
      const offset = place(inner);
      return [offset & 0xff, offset >> 8, Buffer.byteLength(name), ...Buffer.from(name)];
    });
    return bytes.push(...table) - table.length;
  };
  const root = place(thinning ?? true);
  return { tables: Uint8Array.from(bytes), root };
}
