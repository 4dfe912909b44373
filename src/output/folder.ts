// A folder of outputs.
import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isMetadata } from "../input/tree.js";
import { existing } from "./drafts.js";

/** The paths of the files that a folder holds, with `/`. What systems leave in any folder does not count. */
export function filesIn(folder: string): string[] {
  if (!existing(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, "/"))
    .filter((name) => !isMetadata(name));
}

/** The folders that it leaves empty go too. */
export function removeFrom(folder: string, name: string): void {
  rmSync(join(folder, name));
  for (
    let inner = dirname(name);
    inner !== "." && readdirSync(join(folder, inner)).length === 0;
    inner = dirname(inner)
  )
    rmdirSync(join(folder, inner));
}
