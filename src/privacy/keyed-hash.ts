import { createHmac } from "node:crypto";
import { getOrCreate } from "../base/collections.js";

/** 48 bits: among a million different texts of one length, the chance of a collision is 1 in 500. */
const DIGITS = 12;
/** Paths, keys and names recur. Longer texts seldom do. */
const LONGEST_REMEMBERED = 512;

export function keyedHash(key: string): (text: string) => string {
  const known = new Map<string, string>();
  // UTF-8 would make all lone surrogates alike.
  const hash = (text: string): string =>
    createHmac("sha256", key).update(text, "utf16le").digest("hex").slice(0, DIGITS);
  return (text) => (text.length > LONGEST_REMEMBERED ? hash(text) : getOrCreate(known, text, () => hash(text)));
}
