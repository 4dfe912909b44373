// Where a project's settings lie, and how they are written.

import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import { UsageError } from "../../base/errors.js";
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
    if (!(error instanceof TomlError)) throw error;
    const { message, line, column } = error;
    if (message.includes("excessively nested")) throw new NestingError();
    const detail = /: (.*)/.exec(message)?.[1];
    throw new UsageError({ en: message, zh: `第 ${line} 行第 ${column} 列：不是合法的 TOML（${detail}）` });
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
