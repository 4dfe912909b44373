import { createHash } from "node:crypto";
import { posix } from "node:path";
import { Counter } from "../../base/counter.js";
import { toJson } from "../../base/json.js";
import type { Model } from "../../model/document.js";

/** At four bytes a character, a name still fits every file system. */
const READABLE_CHARACTERS = 40;
const HASH_DIGITS = 8;

/**
 * A name that is safe on every system, and does not depend on the rest of the batch. The hash keeps apart sessions that
 * share an id, and keeps the name from being one that Windows reserves.
 */
export function fileStem({ provenance: { input, session }, trajectories }: Model): string {
  const words = (session ?? posix.parse(input).name).slice(0, 200).match(/[\p{L}\p{N}_]{1,200}/gu) ?? ["session"];
  const readable = [...words.join("-")].slice(0, READABLE_CHARACTERS).join("");
  const { line, pointer, row } = trajectories[0]?.loc ?? {};
  const hash = createHash("sha256").update(toJson({ input, session, line, pointer, row })).digest("hex");
  return `${readable}-${hash.slice(0, HASH_DIGITS)}`;
}

/** Numbers a stem that recurs. Many file systems ignore case. */
export function uniqueNames(suffix: string): (stem: string) => string {
  const seen = new Counter();
  return (stem) => {
    const count = seen.add(stem.toLowerCase());
    return `${stem}${count === 1 ? "" : `-${count}`}${suffix}`;
  };
}
