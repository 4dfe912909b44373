// Where a project's settings lie, and how they are written.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import { asObject, isObject, type JsonObject, NestingError, withinNesting } from "../../base/json.js";
import { LIMITS } from "../../base/limits.js";
import { readUserFile } from "../../input/user-files.js";

const OWN_FILES = ["trajkit.toml", "tracelint.toml"];
const PYPROJECT = "pyproject.toml";

/** The library counts only brackets, and dotted keys nest too. */
function parseToml(text: string): JsonObject {
  try {
    return withinNesting(parse(text, { maxDepth: LIMITS.nesting }));
  } catch (error) {
    throw error instanceof TomlError && error.message.includes("excessively nested") ? new NestingError() : error;
  }
}

/** The table that holds the settings, if the file has one. */
export function settingsIn(path: string, text: string): unknown {
  return basename(path) === PYPROJECT ? asObject(parseToml(text).tool).tracelint : parseToml(text);
}

/** The nearest one, from the current folder up to the root of its repository. */
export function findConfig(): string | undefined {
  for (let folder = resolve(); ; folder = dirname(folder)) {
    const here = (name: string): string => relative("", join(folder, name));
    const own = OWN_FILES.map(here).find((path) => existsSync(path));
    if (own) return own;
    const shared = here(PYPROJECT);
    if (existsSync(shared) && isObject(readUserFile(shared, (text) => settingsIn(shared, text)))) return shared;
    if (existsSync(here(".git")) || dirname(folder) === folder) return undefined;
  }
}
