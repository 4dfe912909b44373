// The files of test/stored/ are what users of a release have. They are added to, and never edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, trajkit } from "./support.js";

export const STORED = join(ROOT, "test/stored/v1");
export const storedText = (name: string) => readFileSync(join(STORED, name), "utf8");
export const inStored = (line: string, ...more: string[]) =>
  trajkit([...line.split(" "), ...more], { cwd: STORED, env: { LC_ALL: "en_US.UTF-8" } });

/** Each path to a value, with its type: `.reports[].source: string`. A null says only that the key is there. */
export function keysOf(value: unknown, path = ""): string[] {
  if (value === null) return [path];
  if (Array.isArray(value)) return [...new Set([path, ...value.flatMap((item) => keysOf(item, `${path}[]`))])];
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  return [path, ...Object.entries(value).flatMap(([key, member]) => keysOf(member, `${path}.${key}`))];
}

export function missingFrom(current: string[], released: string[]) {
  const present = new Set(current);
  return released.filter((item) => !present.has(item));
}
