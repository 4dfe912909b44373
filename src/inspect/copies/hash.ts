// Quick hashes that are the same on every machine, since partial files store them.
import { isObject } from "../../base/json.js";

/** A longer text is hashed by its length and this many characters, evenly spread. */
const SAMPLED = 128;

export function mix(hash: number, number: number): number {
  const mixed = Math.imul(hash ^ number, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** 32 bits of `text`, on top of `seed`. */
export function hashText(text: string | undefined, seed = 1): number {
  if (text === undefined) return seed;
  let hash = mix(seed, text.length);
  const step = Math.ceil(text.length / SAMPLED);
  for (let index = text.length - 1; index >= 0; index -= step) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** The order of an object's keys does not count. */
export function hashValue(value: unknown, seed: number): number {
  if (Array.isArray(value)) return value.reduce((hash: number, item) => hashValue(item, hash), mix(seed, value.length));
  if (!isObject(value)) return hashText(String(value), seed);
  let hash = seed;
  for (const key in value) hash = (hash + hashValue(value[key], hashText(key, seed))) | 0;
  return hash;
}

/** A positive number of 53 bits, which tells a few million short texts apart. */
export function wideHash(text: string): number {
  return (hashText(text, 1) >>> 0) * 2 ** 21 + (hashText(text, 2) >>> 11) || 1;
}
