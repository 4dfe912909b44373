import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";

/** Where `path` really leads, if that exists. */
function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Equal for one file or folder, through whichever links it is reached. */
export const pathKey = (path: string): string => realPath(path) ?? resolve(path);

/** Whether `path` is `folder` or lies under it, going by their names alone. */
export function isWithin(path: string, folder: string): boolean {
  const fromFolder = relative(folder, path);
  return fromFolder.split(sep, 1)[0] !== ".." && !isAbsolute(fromFolder);
}

/** Where `path` really leads, if that exists and is within one of the folders, which are real paths. */
export function realPathWithin(path: string, folders: readonly string[]): string | undefined {
  const real = realPath(path);
  return real !== undefined && folders.some((folder) => isWithin(real, folder)) ? real : undefined;
}
