import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies under it, going by their names alone. */
function isWithin(path: string, folder: string): boolean {
  const fromFolder = relative(folder, path);
  return fromFolder.split(sep, 1)[0] !== ".." && !isAbsolute(fromFolder);
}

/** Where `path` really leads, if that exists and is within one of the folders, which are real paths. */
export function realPathWithin(path: string, folders: readonly string[]): string | undefined {
  try {
    const real = realpathSync.native(path);
    return folders.some((folder) => isWithin(real, folder)) ? real : undefined;
  } catch {
    // What cannot be resolved cannot be shown to be within.
    return undefined;
  }
}
