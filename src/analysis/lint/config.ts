// A project's settings. A misspelt key stops the run, since skipping it would loosen a gate unseen.

import { dirname, isAbsolute, join } from "node:path";
import { causeOf, UsageError } from "../../base/errors.js";
import { asObject, isObject, type JsonObject } from "../../base/json.js";
import { oneOf } from "../../base/one-of.js";
import { readUserFile } from "../../input/user-files.js";
import { type Added, selectRules, sourcesOf } from "./choices.js";
import { settingsIn } from "./config-file.js";
import { checkVersion } from "./format-version.js";
import { globPattern, type Ignore } from "./ignores.js";
import { TIERS } from "./report.js";
import type { Tier } from "./rule.js";

export interface Config {
  readonly format?: string;
  readonly tools?: string;
  readonly rules?: readonly string[];
  readonly failOn?: Tier;
  readonly baseline?: string;
  readonly ratchet?: boolean;
  readonly ignores?: readonly Ignore[];
}

function checkKeys(table: JsonObject, keys: readonly string[]): void {
  for (const key of Object.keys(table)) oneOf("key", key, keys);
}

function textAt(table: JsonObject, key: string): string | undefined {
  const value = table[key];
  if (value === undefined || typeof value === "string") return value;
  throw new UsageError(`${key} must be a string.`);
}

function ignoreOf(entry: unknown, index: number, added: Added | undefined): Ignore {
  try {
    const table = asObject(entry);
    checkKeys(table, ["rule", "reason", "tool", "field", "path"]);
    const [rule, reason, path] = [textAt(table, "rule"), textAt(table, "reason")?.trim(), textAt(table, "path")];
    if (!rule || !reason) throw new UsageError("it needs a rule, and a reason why its findings are accepted.");
    if (added) selectRules([rule], added);
    const [tool, field] = [textAt(table, "tool"), textAt(table, "field")];
    return { rule, reason, tool, field, path: path === undefined ? undefined : globPattern(path) };
  } catch (error) {
    throw new UsageError(`ignore #${index + 1}: ${causeOf(error)}`);
  }
}

function configOf(table: JsonObject, folder: string, added: Added | undefined): Config {
  checkVersion("schema_version", table.schema_version);
  checkKeys(table, ["schema_version", "format", "tools", "rules", "fail_on", "baseline", "ratchet", "ignore"]);
  const { rules = [], ratchet = true, ignore = [] } = table;
  if (!Array.isArray(rules) || !rules.every((id) => typeof id === "string"))
    throw new UsageError('rules must be a list of ids, such as ["R1", "R2b"].');
  if (typeof ratchet !== "boolean") throw new UsageError("ratchet must be true or false.");
  if (!Array.isArray(ignore)) throw new UsageError("ignore must be a list of tables. Write [[ignore]].");
  const [format, failOn] = [textAt(table, "format"), textAt(table, "fail_on")];
  if (added && format !== undefined) sourcesOf(format, added);
  if (added) selectRules(rules, added);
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

export function readConfig(path: string, added: Added | undefined): Config {
  return readUserFile(path, (text) => {
    const table = settingsIn(path, text);
    if (!isObject(table)) throw new UsageError("it has no [tool.tracelint] table.");
    return configOf(table, dirname(path), added);
  });
}
