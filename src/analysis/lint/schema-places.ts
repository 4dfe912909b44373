// Finds places inside a JSON Schema.

import { unescape as unescapeUri } from "node:querystring";
import { asObject, type JsonObject, lookUp } from "../../base/json.js";
import { pointerKey } from "../../model/values.js";

/** No real schema has a longer chain of bare references. */
const LONGEST_CHAIN = 32;

export function resolveRef(root: unknown, { $ref }: JsonObject): unknown {
  if (typeof $ref !== "string" || !/^#(\/|$)/.test($ref)) return undefined;
  const keys = $ref.split("/").map((key) => unescapeUri(key).replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys
    .slice(1)
    .reduce((at: unknown, key) => (Array.isArray(at) ? at[Number(key)] : lookUp(asObject(at), key)), root);
}

/** The JSON Pointer of the first member that fits. */
export function placeOf(node: unknown, fits: (key: string, value: unknown) => boolean): string | undefined {
  for (const [key, value] of typeof node === "object" && node !== null ? Object.entries(node) : []) {
    const rest = fits(key, value) ? "" : placeOf(value, fits);
    if (rest !== undefined) return `/${pointerKey(key)}${rest}`;
  }
  return undefined;
}

/** The place of a `$ref` that leads back to itself through nothing but others. */
export function placeOfLoop(root: JsonObject): string | undefined {
  return placeOf(root, (key, first) => {
    let at: JsonObject = { $ref: first };
    for (let hops = 0; key === "$ref" && typeof at.$ref === "string" && hops < LONGEST_CHAIN; hops++) {
      at = asObject(resolveRef(root, at));
      if (at.$ref === first) return true;
    }
    return false;
  });
}
