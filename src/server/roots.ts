// Which paths on this computer the page may have read.
import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename } from "node:path";
import { HTTPException } from "hono/http-exception";
import { causeOf, UsageError } from "../base/errors.js";
import { realPathWithin } from "../input/within.js";
import type { JobInput } from "./job.js";

function realFolder(root: string): string {
  try {
    if (statSync(root).isDirectory()) return realpathSync.native(root);
  } catch (error) {
    throw new UsageError(`Cannot use ${root} as a root: ${causeOf(error)}. Check the path.`);
  }
  throw new UsageError(`Cannot use ${root} as a root: it is no folder. Name the folder that holds it.`);
}

/** The real paths of the roots. */
export function resolveRoots(given: readonly string[]): string[] {
  const roots = given.map((root) => {
    const real = realFolder(root);
    if (realPathWithin(homedir(), [real]) === undefined) return real;
    throw new UsageError(`Cannot use ${root} as a root: it holds your whole home folder. Name the folder of the logs.`);
  });
  return [...new Set(roots)];
}

/** The refusal is the same whether or not the path exists. */
export function inputAtPath(given: string, roots: readonly string[], showsContent: boolean): JobInput {
  const path = realPathWithin(given, roots);
  if (path === undefined) {
    const message = "No such path is under a root. Check it, or start trajkit serve with --root and its folder.";
    throw new HTTPException(403, { message });
  }
  const stats = statSync(path);
  if (!stats.isFile() && !stats.isDirectory()) throw new UsageError("That path is not a file or folder. Check it.");
  return { name: basename(path), path, within: roots, showsContent };
}
