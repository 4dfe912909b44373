import { createHash } from "node:crypto";
import { stringifyJson } from "../../../base/long-integers.js";

/** 120 bits of a text, or of a value as JSON. Seen files store these, so it must not change. */
export function digestOf(value: string | object): string {
  const text = typeof value === "string" ? value : stringifyJson(value);
  return createHash("sha256").update(text).digest().toString("base64", 0, 15);
}
