// A project's settings. A misspelt key stops the run, since skipping it would loosen a gate unseen.
import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { causeOf, UsageError } from "../../base/errors.js";
import { asObject, isObject, type JsonObject } from "../../base/json.js";
import { oneOf } from "../../base/one-of.js";
import { readUserFile } from "../../input/user-files.js";
import { type Added, selectRules, sourcesOf } from "./choices.js";
import { checkVersion } from "./format-version.js";
import { globPattern, type Ignore } from "./ignores.js";
import { TIERS } from "./report.js";
import type { Tier } from "./rule.js";
import { parseToml } from "./toml.js";

export interface Config {
  readonly format?: string;
  readonly tools?: string;
  readonly rules?: readonly string[];
  readonly failOn?: Tier;
  readonly baseline?: string;
  readonly ratchet?: boolean;
  readonly ignores?: readonly Ignore[];
}

const OWN_FILES = ["trajkit.toml", "tracelint.toml"];
const PYPROJECT = "pyproject.toml";

function checkKeys(table: JsonObject, keys: readonly string[]): void {
  for (const key of Object.keys(table)) oneOf("key", key, keys);
}

function textAt(table: JsonObject, key: string): string | undefined {
  const value = table[key];
  if (value === undefined || typeof value === "string") return value;
  throw new UsageError(`${key} must be a string.`);
}

function ignoreOf(entry: unknown, index: number, added: Added): Ignore {
  try {
    const table = asObject(entry);
    checkKeys(table, ["rule", "reason", "tool", "field", "path"]);
    const [rule, reason, path] = [textAt(table, "rule"), textAt(table, "reason")?.trim(), textAt(table, "path")];
    if (!rule || !reason) throw new UsageError("it needs a rule, and a reason why its findings are accepted.");
    selectRules([rule], added);
    const [tool, field] = [textAt(table, "tool"), textAt(table, "field")];
    return { rule, reason, tool, field, path: path === undefined ? undefined : globPattern(path) };
  } catch (error) {
    throw new UsageError(`ignore #${index + 1}: ${causeOf(error)}`);
  }
}

function configOf(table: JsonObject, folder: string, added: Added): Config {
  checkVersion("schema_version", table.schema_version);
  checkKeys(table, ["schema_version", "format", "tools", "rules", "fail_on", "baseline", "ratchet", "ignore"]);
  const { rules = [], ratchet = true, ignore = [] } = table;
  if (!Array.isArray(rules) || !rules.every((id) => typeof id === "string"))
    throw new UsageError('rules must be a list of ids, such as ["R1", "R2b"].');
  if (typeof ratchet !== "boolean") throw new UsageError("ratchet must be true or false.");
  if (!Array.isArray(ignore)) throw new UsageError("ignore must be a list of tables. Write [[ignore]].");
  const [format, failOn] = [textAt(table, "format"), textAt(table, "fail_on")];
  if (format !== undefined) sourcesOf(format, added);
  selectRules(rules, added);
  const pathAt = (key: string): string | undefined => {
    const path = textAt(table, key);
    return path === undefined || isAbsolute(path) ? path : join(folder, path);
  };
  return {
    format,
    tools: pathAt("tools"),
    rules,
    failOn: failOn === undefined ? undefined : oneOf("tier", failOn, TIERS),
    baseline: pathAt("baseline"),
    ratchet,
    ignores: ignore.map((entry, index) => ignoreOf(entry, index, added)),
  };
}

const toolTableIn = (text: string): unknown => asObject(parseToml(text).tool).tracelint;

export function readConfig(path: string, added: Added): Config {
  return readUserFile(path, (text) => {
    const table = basename(path) === PYPROJECT ? toolTableIn(text) : parseToml(text);
    if (!isObject(table)) throw new UsageError("it has no [tool.tracelint] table.");
    return configOf(table, dirname(path), added);
  });
}

/** The nearest one, from the current folder up to the root of its repository. */
export function findConfig(): string | undefined {
  for (let folder = resolve(); ; folder = dirname(folder)) {
    const here = (name: string): string => relative("", join(folder, name));
    const own = OWN_FILES.map(here).find((path) => existsSync(path));
    if (own) return own;
    if (existsSync(here(PYPROJECT)) && isObject(readUserFile(here(PYPROJECT), toolTableIn))) return here(PYPROJECT);
    if (existsSync(here(".git")) || dirname(folder) === folder) return undefined;
  }
}
